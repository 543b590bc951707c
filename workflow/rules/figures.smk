STAGE = report_plan.stage


# `report` marks a file for `snakemake --report`.
use rule step as make_table with:
    input:
        unpack(report_plan.make_table),
    output:
        report(
            f"{STAGE}/tables/{{table}}.csv",
            caption="../report/caption.rst",
            category="Tables",
            labels=lambda wildcards: {"table": TABLES[wildcards.table].title},
        ),
        f"{STAGE}/tables/{{table}}.md",
        f"{STAGE}/tables/{{table}}.tex",
    log:
        f"{BUILD}/logs/tables/{{table}}.log",
    params:
        caption=lambda wildcards, input: TABLES[wildcards.table].caption,


use rule step as draw_figure with:
    input:
        unpack(report_plan.draw_figure),
    output:
        f"{STAGE}/figures/{{figure}}.pdf",
        f"{STAGE}/figures/{{figure}}.svg",
        report(
            f"{STAGE}/figures/{{figure}}.png",
            caption="../report/caption.rst",
            category="Figures",
            labels=lambda wildcards: {"figure": figures()[wildcards.figure].title},
        ),
    log:
        f"{BUILD}/logs/figures/{{figure}}.log",
    params:
        caption=lambda wildcards, input: figures()[wildcards.figure].caption,
