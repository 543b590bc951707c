import sys
from pathlib import Path

from gardenpath.config.plan import EXACT_CLAIMS
from gardenpath.tracking.planned import record_plan
from gardenpath.tracking.records import explain
from gardenpath.config.report_plan import EVERYTHING
from gardenpath.recovery.scratch import clear_finished
from gardenpath.config.sections import NAME_PATTERN
from gardenpath.runner.site import needs
from gardenpath.runner.start import drop_idle_rate_limit, start
from gardenpath.reporting.figure_catalogue import figures
from gardenpath.reporting.table_catalogue import TABLES

plan, training_plan, report_plan = start(workflow)
treebank_plan, study_plan = training_plan.treebanks, report_plan.study
BUILD = plan.build


report: "../report/workflow.rst"


onstart:
    record_plan()
    drop_idle_rate_limit(workflow)


onsuccess:
    clear_finished(Path(BUILD, "unfinished"))


# These take seconds, which is less than a cluster's queue; and its nodes may have no network.
localrules:
    make_grammar,
    split_treebank,
    prepare_treebank,
    tally_baselines,
    compare_systems,
    check_hypotheses,
    compute_ceilings,
    compute_examples,
    tabulate_right_influenced,
    check_surveys,
    check_trained,
    read_gates,
    make_table,
    draw_figure,
    write_readme,
    write_report,
    publish,


wildcard_constraints:
    grammar=NAME_PATTERN,
    treebank=NAME_PATTERN,
    objective="supervised|unsupervised",
    model=NAME_PATTERN,
    seed=r"\d+",
    claim="|".join(EXACT_CLAIMS),


# Every rule is this one with its own files. What to run, and with what, is in the recipe.
# Snakemake does not compare params that take `input`, so moving the interpreter reruns nothing.
rule step:
    log:
        f"{BUILD}/logs/step.log",
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        **needs(megabytes=1000, minutes=5),
    params:
        python=lambda wildcards, input: sys.executable,
        why=lambda wildcards, input, output: explain(input.recipe, output),
    message:
        "{rule} {output[0]}: {params.why}"
    shell:
        "{params.python:q} -Pm gardenpath.steps.command {input.recipe:q} {output:q} >{log:q} 2>&1"
