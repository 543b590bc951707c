rule extract_features:
    """Compute a pretrained model's vectors for every sentence of a corpus."""
    input:
        corpus=lambda wildcards: corpus_of(
            wildcards.data, TRAININGS.first_reader(wildcards.data, wildcards.features)
        ),
        code=code("pipeline.steps.features"),
    output:
        directory(f"{BUILD}/features/{{data}}/{{features}}"),
    log:
        f"{LOGS}/features/{{data}}/{{features}}.log",
    conda:
        ENVIRONMENT
    threads: CONFIG.training.threads
    resources:
        **needs(
            megabytes=3000,
            minutes=60,
            threads=CONFIG.training.threads,
            gpu=CONFIG.training.device == "cuda",
        ),
    params:
        settings=lambda wildcards: settings(
            TRAININGS.feature_source(wildcards.data, wildcards.features),
            scratch=f"{BUILD}/unfinished/{wildcards.data}/features/{wildcards.features}",
            threads=CONFIG.training.threads,
            device=CONFIG.training.device,
        ),
    shell:
        "python -m gardenpath.pipeline.steps.features --corpus {input.corpus:q} --output {output:q}"
        " --settings {params.settings:q} --code {input.code:q} &>{log:q}"


rule train:
    """Train one model with one seed, and parse the test sentences.

    Importing torch costs as much as a small training, so one job covers all lookaheads.
    """
    input:
        corpus=lambda wildcards: corpus_of(wildcards.data, wildcards.model),
        text=lambda wildcards: text_of(wildcards.data, wildcards.model),
        features=lambda wildcards: features_of(wildcards.data, wildcards.model),
        code=lambda wildcards: model_code("pipeline.steps.train", wildcards.model),
    output:
        directory(f"{BUILD}/runs/{{data}}/{{model}}/seed-{{seed}}"),
    log:
        f"{LOGS}/training/{{data}}/{{model}}/seed-{{seed}}.log",
    conda:
        ENVIRONMENT
    threads: CONFIG.training.threads
    resources:
        **model_needs(threads=CONFIG.training.threads),
    params:
        settings=lambda wildcards: settings(
            TRAININGS.budget(wildcards.data, wildcards.model),
            spec=MODELS[wildcards.model].spec,
            seed=int(wildcards.seed),
            source="treebank" if wildcards.data in CONFIG.treebanks else "grammar",
            lookback=MODELS[wildcards.model].lookback,
            lookaheads=TRAININGS.lookaheads(wildcards.data, wildcards.model),
            follow_ceiling=not TRAININGS.listed_lookaheads(wildcards.data, wildcards.model),
            threads=CONFIG.training.threads,
            device=CONFIG.training.device,
            scratch=f"{BUILD}/unfinished/{wildcards.data}/{wildcards.model}/seed-{wildcards.seed}",
        ),
    shell:
        "python -m gardenpath.pipeline.steps.train --corpus {input.corpus:q} --text {input.text:q}"
        " --features {input.features:q} --output {output:q} --settings {params.settings:q}"
        " --code {input.code:q} &>{log:q}"


rule read_out:
    """Parse the test sentences again with the same networks, by other builders, layers or beams."""
    input:
        corpus=lambda wildcards: corpus_of(wildcards.data, wildcards.model),
        runs=f"{BUILD}/runs/{{data}}/{{model}}/seed-{{seed}}",
        features=lambda wildcards: features_of(wildcards.data, wildcards.model),
        code=lambda wildcards: model_code("pipeline.steps.read_out", wildcards.model),
    output:
        directory(f"{BUILD}/readouts/{{data}}/{{model}}/seed-{{seed}}"),
    log:
        f"{LOGS}/readouts/{{data}}/{{model}}/seed-{{seed}}.log",
    conda:
        ENVIRONMENT
    resources:
        **model_needs(),
    params:
        settings=lambda wildcards: settings(
            readouts=MODELS[wildcards.model].readouts,
            code=code_folder(wildcards.model),
            source="treebank" if wildcards.data in CONFIG.treebanks else "grammar",
            device=CONFIG.training.device,
        ),
    shell:
        "python -m gardenpath.pipeline.steps.read_out --corpus {input.corpus:q} --runs {input.runs:q}"
        " --features {input.features:q} --output {output:q} --settings {params.settings:q}"
        " --code {input.code:q} &>{log:q}"


rule list_text_validations:
    """List the validations of a model's trainings on plain text, and apart from them their times."""
    input:
        runs=[f"{BUILD}/runs/{{treebank}}/{{model}}/seed-{seed}" for seed in SEEDS],
        code=code("pipeline.steps.text_validations"),
    output:
        f"{DATA}/text_validations/{{treebank}}/{{model}}.csv",
        f"{DATA}/training_times/{{treebank}}/{{model}}.csv",
    log:
        f"{LOGS}/treebanks/{{treebank}}/validations/{{model}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=lambda wildcards: settings(treebank=wildcards.treebank, model=wildcards.model),
    shell:
        "python -m gardenpath.pipeline.steps.text_validations --runs {input.runs:q} --output {output:q}"
        " --settings {params.settings:q} --code {input.code:q} &>{log:q}"


PAIRS = [*CONFIG.pairs(), *CONFIG.pairs("treebanks")]


rule list_models:
    """List each model's settings and size, from the checkpoints of the first seed."""
    input:
        runs=[f"{BUILD}/runs/{data}/{model}/seed-{SEEDS[0]}" for data, model in PAIRS],
        code=code("pipeline.steps.model_settings"),
    output:
        f"{DATA}/model_settings.csv",
    log:
        f"{LOGS}/model_settings.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=lambda wildcards: settings(
            trainings=[
                dict(
                    data=data, model=model, batch_size=TRAININGS.budget(data, model)["batch_size"]
                )
                for data, model in PAIRS
            ]
        ),
    shell:
        "python -m gardenpath.pipeline.steps.model_settings --runs {input.runs:q} --output {output:q}"
        " --settings {params.settings:q} --code {input.code:q} &>{log:q}"
