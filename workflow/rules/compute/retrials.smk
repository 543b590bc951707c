# A paper's claim fails only if it also does when both sides train twice as long. Every model that
# such a claim compares has these jobs, but they end at once unless the claim would fail.

import json

RETRIALS, MARGINS = f"{BUILD}/retrials", retrials.margins_by_training(CONFIG)


rule choose_retrial:
    """Say whether a paper's claim that compares this model would fail."""
    input:
        differences=f"{DATA}/hypotheses.csv",
        code=code("pipeline.steps.choose_retrial"),
    output:
        f"{RETRIALS}/{{data}}/{{model}}/choice.json",
    log:
        f"{LOGS}/retrials/{{data}}/{{model}}/choice.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=lambda wildcards: settings(margins=MARGINS[wildcards.data, wildcards.model]),
    shell:
        "python -m gardenpath.pipeline.steps.choose_retrial --differences {input.differences:q}"
        " --output {output:q} --settings {params.settings:q} --code {input.code:q} &>{log:q}"


# Snakemake runs this again after any change to any score. But its scratch folder is not among those
# that a finished run clears, so the same choice, data, settings and code never train a second time.
rule retrain:
    """If so, train it with one seed for twice its steps."""
    input:
        choice=f"{RETRIALS}/{{data}}/{{model}}/choice.json",
        corpus=lambda wildcards: corpus_of(wildcards.data, wildcards.model),
        text=lambda wildcards: text_of(wildcards.data, wildcards.model),
        features=lambda wildcards: features_of(wildcards.data, wildcards.model),
        code=lambda wildcards: model_code("pipeline.steps.retrain", wildcards.model),
    output:
        directory(f"{RETRIALS}/{{data}}/{{model}}/seed-{{seed}}"),
    log:
        f"{LOGS}/retrials/{{data}}/{{model}}/seed-{{seed}}.log",
    conda:
        ENVIRONMENT
    threads: CONFIG.training.threads
    resources:
        **model_needs(threads=CONFIG.training.threads, length=2),
    params:
        settings=lambda wildcards: settings(
            json.loads(rules.train.params.settings(wildcards)),
            steps=2 * TRAININGS.budget(wildcards.data, wildcards.model)["steps"],
            scratch=f"{RETRIALS}/{wildcards.data}/{wildcards.model}/kept/seed-{wildcards.seed}",
        ),
    shell:
        "python -m gardenpath.pipeline.steps.retrain --choice {input.choice:q} --corpus {input.corpus:q}"
        " --text {input.text:q} --features {input.features:q} --output {output:q}"
        " --settings {params.settings:q} --code {input.code:q} &>{log:q}"


rule measure_retrial:
    """Read out, count and gate those longer trainings."""
    input:
        corpus=lambda wildcards: corpus_of(wildcards.treebank, wildcards.model),
        documents=lambda wildcards: documents_of(wildcards.treebank, wildcards.model),
        text=lambda wildcards: text_of(wildcards.treebank, wildcards.model),
        runs=[f"{RETRIALS}/{{treebank}}/{{model}}/seed-{seed}" for seed in SEEDS],
        features=lambda wildcards: features_of(wildcards.treebank, wildcards.model),
        code=lambda wildcards: model_code("pipeline.steps.measure_retrial", wildcards.model),
    output:
        directory(f"{RETRIALS}/{{treebank}}/{{model}}/measured"),
    log:
        f"{LOGS}/retrials/{{treebank}}/{{model}}/measured.log",
    conda:
        ENVIRONMENT
    resources:
        **model_needs(),
    params:
        settings=lambda wildcards: settings(
            readouts=MODELS[wildcards.model].readouts,
            counting=json.loads(rules.count_brackets.params.settings(wildcards)),
            gating=json.loads(rules.measure_readiness.params.settings(wildcards)),
        ),
    shell:
        "python -m gardenpath.pipeline.steps.measure_retrial --corpus {input.corpus:q}"
        " --documents {input.documents:q} --text {input.text:q} --runs {input.runs:q}"
        " --features {input.features:q} --output {output:q} --settings {params.settings:q}"
        " --code {input.code:q} &>{log:q}"


rule compare_retrials:
    """Measure the paired differences again, between the longer trainings."""
    input:
        measured=[f"{RETRIALS}/{treebank}/{model}/measured" for treebank, model in MARGINS],
        trivial=trivial_counts(),
        code=code("pipeline.steps.retrials"),
    output:
        f"{DATA}/retrials.csv",
    log:
        f"{LOGS}/retrials.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=lambda wildcards: settings(hypotheses=retrials.of_papers(CONFIG)),
    shell:
        "python -m gardenpath.pipeline.steps.retrials --measured {input.measured:q} --trivial {input.trivial:q}"
        " --output {output:q} --settings {params.settings:q} --code {input.code:q} &>{log:q}"
