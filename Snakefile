from snakemake.utils import min_version

min_version("9.0")


include: "workflow/rules/setup.smk"
include: "workflow/rules/grammars.smk"
include: "workflow/rules/corpora.smk"
include: "workflow/rules/claims.smk"
include: "workflow/rules/ceilings.smk"
include: "workflow/rules/training.smk"
include: "workflow/rules/treebanks.smk"
include: "workflow/rules/experiments.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        report_plan.receipt(EVERYTHING),
    message:
        "all: the results are gathered"


# Each figure and table is a target of its own: `snakemake --cores 2 headline`.
for target in report_plan.targets:

    rule:
        name:
            target
        input:
            report_plan.receipt(target),
        message:
            "{rule}: it was asked for"
