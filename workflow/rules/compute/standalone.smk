# The experiments on networks that are not parsers. Each job trains all its seeds.

from gardenpath.config.standalone_schema import LISTING_KEYS

LANGUAGE_MODEL, RERANKING, ROLES = CONFIG.language_model, CONFIG.reranking, CONFIG.role_labelling


rule model_language:
    """Train a feed-forward language model, and compare it with n-grams and with their mixture."""
    input:
        split=lambda wildcards: f"{BUILD}/treebanks/{LANGUAGE_MODEL.treebank}/split.json",
        code=code("steps.model_language"),
    output:
        f"{DATA}/perplexities.csv",
        f"{DATA}/claims/perplexities.csv",
        f"{DATA}/word_vectors.csv",
        f"{DATA}/claims/word_vectors.csv",
    log:
        f"{LOGS}/language_model.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(megabytes=2000, minutes=30),
    params:
        settings=lambda wildcards: settings(
            LANGUAGE_MODEL.model_dump(exclude={"treebank"}), seeds=SEEDS
        ),
    shell:
        "python -m gardenpath.steps.model_language --split {input.split:q} --output {output:q}"
        " --settings {params.settings:q} --code {input.code:q} &>{log:q}"


rule list_best_parses:
    """List each sentence's likeliest parses, under a treebank grammar that has not seen it."""
    input:
        split=lambda wildcards: f"{BUILD}/treebanks/{RERANKING.treebank}/split.json",
        code=code("steps.best_parses"),
    output:
        f"{BUILD}/reranking/best_parses.json",
    log:
        f"{LOGS}/best_parses.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(megabytes=2000, minutes=30),
    params:
        settings=lambda wildcards: settings(RERANKING.model_dump(include=LISTING_KEYS)),
    shell:
        "python -m gardenpath.steps.best_parses --split {input.split:q} --output {output:q}"
        " --settings {params.settings:q} --code {input.code:q} &>{log:q}"


rule rerank_parses:
    """Train a recursive network to choose among those parses."""
    input:
        parses=f"{BUILD}/reranking/best_parses.json",
        code=code("steps.rerank"),
    output:
        f"{DATA}/reranking.csv",
        f"{DATA}/claims/reranking.csv",
    log:
        f"{LOGS}/reranking.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(megabytes=2000, minutes=30),
    params:
        settings=lambda wildcards: settings(
            RERANKING.model_dump(exclude={"treebank", *LISTING_KEYS}), seeds=SEEDS
        ),
    shell:
        "python -m gardenpath.steps.rerank --parses {input.parses:q} --output {output:q}"
        " --settings {params.settings:q} --code {input.code:q} &>{log:q}"


rule label_roles:
    """Train a role labeller with and without a graph convolution over a parser's trees."""
    input:
        split=lambda wildcards: f"{BUILD}/treebanks/{ROLES.treebank}/split.json",
        taught=lambda wildcards: documents_of(ROLES.parser_treebank, ROLES.model),
        runs=lambda wildcards: [
            f"{BUILD}/runs/{ROLES.parser_treebank}/{ROLES.model}/seed-{seed}" for seed in SEEDS
        ],
        readiness=lambda wildcards: f"{DATA}/readiness/{ROLES.parser_treebank}/{ROLES.model}.csv",
        code=lambda wildcards: model_code("steps.label_roles", ROLES.model),
    output:
        f"{DATA}/role_labelling.csv",
        f"{DATA}/claims/role_labelling.csv",
    log:
        f"{LOGS}/role_labelling.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(megabytes=2000, minutes=30),
    params:
        settings=lambda wildcards: settings(
            ROLES.model_dump(exclude={"treebank", "model", "parser_treebank"}),
            seeds=SEEDS,
            code=code_folder(ROLES.model),
        ),
    shell:
        "python -m gardenpath.steps.label_roles --split {input.split:q} --taught {input.taught:q}"
        " --runs {input.runs:q} --readiness {input.readiness:q} --output {output:q}"
        " --settings {params.settings:q} --code {input.code:q} &>{log:q}"
