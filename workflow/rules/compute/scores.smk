rule score:
    """Score a model's runs on a grammar, each beside its ceiling."""
    input:
        rules=f"{BUILD}/grammars/{{grammar}}.pcfg",
        corpus=f"{BUILD}/corpora/{{grammar}}.json",
        runs=lambda wildcards: runs_of(wildcards.grammar, wildcards.model),
        code=lambda wildcards: system_code("pipeline.steps.score", [MODELS[wildcards.model].kind]),
    output:
        f"{DATA}/scores/{{grammar}}/{{model}}.csv",
        f"{DATA}/summaries/{{grammar}}/{{model}}.csv",
        f"{DATA}/curves/{{grammar}}/{{model}}.csv",
        f"{DATA}/entropies/{{grammar}}/{{model}}.csv",
        f"{DATA}/counts/{{grammar}}/{{model}}.csv",
    log:
        f"{LOGS}/scores/{{grammar}}/{{model}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(megabytes=1500, minutes=10),
    params:
        settings=lambda wildcards: settings(
            grammar=wildcards.grammar, model=wildcards.model, max_words=CONFIG.corpus.max_words
        ),
    shell:
        "python -m gardenpath.pipeline.steps.score --rules {input.rules:q} --corpus {input.corpus:q}"
        " --runs {input.runs:q} --output {output:q} --settings {params.settings:q}"
        " --code {input.code:q} &>{log:q}"


rule count_brackets:
    """Count a model's brackets or arcs on a treebank, by document. A run above its ceiling fails."""
    input:
        documents=lambda wildcards: documents_of(wildcards.treebank, wildcards.model),
        runs=lambda wildcards: runs_of(wildcards.treebank, wildcards.model),
        code=lambda wildcards: system_code(
            "pipeline.steps.bracket_counts", [MODELS[wildcards.model].kind]
        ),
    output:
        f"{BUILD}/treebanks/{{treebank}}/counts/{{model}}.json",
        f"{DATA}/treebank_runs/{{treebank}}/{{model}}.csv",
        f"{DATA}/treebank_curves/{{treebank}}/{{model}}.csv",
    log:
        f"{LOGS}/treebanks/{{treebank}}/counts/{{model}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(megabytes=2000, minutes=20),
    params:
        settings=lambda wildcards: settings(
            treebank=wildcards.treebank,
            model=wildcards.model,
            components={
                "encoder": MODELS[wildcards.model].encoder.name,
                "head": MODELS[wildcards.model].head.name,
            },
        ),
    shell:
        "python -m gardenpath.pipeline.steps.bracket_counts --documents {input.documents:q}"
        " --runs {input.runs:q} --output {output:q} --settings {params.settings:q}"
        " --code {input.code:q} &>{log:q}"


rule measure_readiness:
    """Measure how well a model has trained on a treebank, for the gate before any verdict."""
    input:
        documents=lambda wildcards: documents_of(wildcards.treebank, wildcards.model),
        text=lambda wildcards: text_of(wildcards.treebank, wildcards.model),
        runs=lambda wildcards: runs_of(wildcards.treebank, wildcards.model),
        features=lambda wildcards: features_of(wildcards.treebank, wildcards.model),
        code=lambda wildcards: model_code("pipeline.steps.readiness", wildcards.model),
    output:
        f"{DATA}/readiness/{{treebank}}/{{model}}.csv",
    log:
        f"{LOGS}/treebanks/{{treebank}}/readiness/{{model}}.log",
    conda:
        ENVIRONMENT
    resources:
        **model_needs(),
    params:
        settings=lambda wildcards: settings(
            treebank=wildcards.treebank,
            model=wildcards.model,
            code=code_folder(wildcards.model),
            device=CONFIG.training.device,
        ),
    shell:
        "python -m gardenpath.pipeline.steps.readiness --documents {input.documents:q} --text {input.text:q}"
        " --runs {input.runs:q} --features {input.features:q} --output {output:q}"
        " --settings {params.settings:q} --code {input.code:q} &>{log:q}"


rule count_trivial_brackets:
    """Count the brackets of trivial trees, or of the best parses of a sample's own grammar."""
    input:
        documents=f"{BUILD}/treebanks/{{treebank}}/{{objective}}/documents.json",
        grammar=lambda wildcards: (
            f"{BUILD}/grammars/{TREEBANKS[wildcards.treebank].grammar}.pcfg"
            if wildcards.objective == "supervised"
            else []
        ),
        code=code("pipeline.steps.trivial_counts"),
    output:
        f"{BUILD}/treebanks/{{treebank}}/{{objective}}/trivial_counts.json",
    log:
        f"{LOGS}/treebanks/{{treebank}}/{{objective}}-trivial.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=lambda wildcards: settings(
            treebank=wildcards.treebank, objective=wildcards.objective, seeds=SEEDS
        ),
    shell:
        "python -m gardenpath.pipeline.steps.trivial_counts --documents {input.documents:q}"
        " --grammar {input.grammar:q} --output {output:q} --settings {params.settings:q}"
        " --code {input.code:q} &>{log:q}"


rule tabulate_scores:
    """Make the table of scores, from the counts on all treebanks."""
    input:
        counts=all_bracket_counts(),
        code=code("pipeline.steps.treebank_scores"),
    output:
        f"{DATA}/treebank_scores.csv",
    log:
        f"{LOGS}/treebank_scores.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m gardenpath.pipeline.steps.treebank_scores --counts {input.counts:q}"
        " --output {output:q} --code {input.code:q} &>{log:q}"
