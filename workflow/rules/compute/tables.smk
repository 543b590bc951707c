rule gather_table:
    """Gather the parts of one tidy table. Computing ends here."""
    input:
        parts=lambda wildcards: expand(f"{DATA}/{{part}}.csv", part=PARTS[wildcards.table]),
        code=code("steps.table"),
    output:
        report(
            f"{STAGE}/tables/{{table}}.csv",
            caption="../../report/caption.rst",
            category="Tables",
            labels=lambda wildcards: {"table": TABLES[wildcards.table].title},
        ),
    log:
        f"{LOGS}/tables/{{table}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        # Only for `snakemake --report`. Snakemake does not compare a param that takes `input`.
        caption=lambda wildcards, input: TABLES[wildcards.table].caption,
    shell:
        "python -m gardenpath.steps.table --parts {input.parts:q} --output {output:q}"
        " --code {input.code:q} &>{log:q}"
