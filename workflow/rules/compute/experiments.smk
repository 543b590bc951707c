PROBE, SEGMENTATION = CONFIG.probe, CONFIG.segmentation


rule list_experiments:
    """List the trainings of each experiment on Henderson 2020, with their roles."""
    input:
        code=code("steps.experiments"),
    output:
        f"{DATA}/experiments.csv",
    log:
        f"{LOGS}/experiments.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=lambda wildcards: settings(rows=experiments.experiment_rows(TRAININGS)),
    shell:
        "python -m gardenpath.steps.experiments --output {output:q} --settings {params.settings:q}"
        " --code {input.code:q} &>{log:q}"


rule probe_encoders:
    """Probe trained, untrained and pretrained encoders for distances in the tree."""
    input:
        documents=lambda wildcards: f"{BUILD}/treebanks/{PROBE.treebank}/supervised/documents.json",
        runs=lambda wildcards: [
            f"{BUILD}/runs/{PROBE.treebank}/{PROBE.model}/seed-{seed}" for seed in SEEDS
        ],
        readiness=lambda wildcards: f"{DATA}/readiness/{PROBE.treebank}/{PROBE.model}.csv",
        code=lambda wildcards: model_code("steps.probe", PROBE.model),
    output:
        f"{DATA}/probes.csv",
        f"{DATA}/claims/probes.csv",
    log:
        f"{LOGS}/probes.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(megabytes=3000, minutes=20),
    params:
        settings=lambda wildcards: settings(
            PROBE.model_dump(exclude={"treebank", "model"}),
            seeds=SEEDS,
            code=code_folder(PROBE.model),
            content=weights_hash(PROBE.pretrained),
        ),
    shell:
        "python -m gardenpath.steps.probe --documents {input.documents:q} --runs {input.runs:q}"
        " --readiness {input.readiness:q} --output {output:q} --settings {params.settings:q}"
        " --code {input.code:q} &>{log:q}"


rule segment_text:
    """Train segmenters on text without spaces, and score the boundaries that they find."""
    input:
        split=lambda wildcards: f"{BUILD}/treebanks/{SEGMENTATION.treebank}/split.json",
        code=code("steps.segment"),
    output:
        f"{DATA}/segmentation.csv",
        f"{DATA}/claims/segmentation.csv",
    log:
        f"{LOGS}/segmentation.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(megabytes=1000, minutes=10),
    params:
        settings=lambda wildcards: settings(
            SEGMENTATION.model_dump(exclude={"treebank"}), seeds=SEEDS
        ),
    shell:
        "python -m gardenpath.steps.segment --split {input.split:q} --output {output:q}"
        " --settings {params.settings:q} --code {input.code:q} &>{log:q}"
