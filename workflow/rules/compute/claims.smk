COFFEE = by_content("coffee.pcfg", SOURCES.coffee)  # the grammar of the paper's Figure 1
CORPORA = expand(f"{BUILD}/corpora/{{grammar}}.json", grammar=CONFIG.grammars)


rule check_claim:
    """Judge the exact claims of one module of gardenpath.claims."""
    input:
        coffee=COFFEE,
        corpora=lambda wildcards: CORPORA if checks()[wildcards.exact].reads_corpora else [],
        tables=lambda wildcards: expand(
            f"{STAGE}/tables/{{table}}.csv", table=checks()[wildcards.exact].tables
        ),
        code=lambda wildcards: code("steps.claim", checks()[wildcards.exact].module, *SYSTEMS),
    output:
        f"{DATA}/claims/{{exact}}.csv",
    log:
        f"{LOGS}/claims/{{exact}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(megabytes=1000, minutes=10),
    params:
        settings=lambda wildcards: settings(
            CONFIG.claims.model_dump(exclude={"theorems"}), module=checks()[wildcards.exact].module
        ),
    shell:
        "python -m gardenpath.steps.claim --coffee {input.coffee:q} --corpora {input.corpora:q}"
        " --tables {input.tables:q} --output {output:q} --settings {params.settings:q}"
        " --code {input.code:q} &>{log:q}"


rule check_trained:
    """Judge the claims of one such module about trained networks."""
    input:
        tables=lambda wildcards: expand(
            f"{STAGE}/tables/{{table}}.csv", table=checks()[wildcards.trained].tables
        ),
        code=lambda wildcards: code("steps.trained_claims", checks()[wildcards.trained].module),
    output:
        f"{DATA}/claims/{{trained}}.csv",
    log:
        f"{LOGS}/claims/{{trained}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=lambda wildcards: settings(module=checks()[wildcards.trained].module),
    shell:
        "python -m gardenpath.steps.trained_claims --tables {input.tables:q} --output {output:q}"
        " --settings {params.settings:q} --code {input.code:q} &>{log:q}"


rule check_hypotheses:
    """Judge the config's hypotheses, each of the form: this parser beats that one."""
    input:
        counts=all_bracket_counts(),
        readiness=[
            f"{DATA}/readiness/{name}/{model}.csv" for name, model in CONFIG.pairs("treebanks")
        ],
        code=code("steps.hypotheses"),
    output:
        f"{DATA}/claims/hypotheses.csv",
    log:
        f"{LOGS}/claims/hypotheses.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=lambda wildcards: settings(
            hypotheses=[
                dict(hypothesis, id=name, higher=hypothesis.higher.key, lower=hypothesis.lower.key)
                for name, hypothesis in CONFIG.hypotheses.items()
            ]
        ),
    shell:
        "python -m gardenpath.steps.hypotheses --counts {input.counts:q}"
        " --readiness {input.readiness:q} --output {output:q} --settings {params.settings:q}"
        " --code {input.code:q} &>{log:q}"


rule compute_examples:
    """Compute what the paper's Figures 1 to 3 and Table 1 show."""
    input:
        coffee=COFFEE,
        code=code("steps.examples", *SYSTEMS),
    output:
        f"{DATA}/example_trees.csv",
        f"{DATA}/example_gates.csv",
        f"{DATA}/table_1.csv",
    log:
        f"{LOGS}/examples.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m gardenpath.steps.examples --coffee {input.coffee:q} --output {output:q}"
        " --code {input.code:q} &>{log:q}"
