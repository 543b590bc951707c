import sys

from gardenpath.errors import InputError
from gardenpath.pipeline.config import config_for_snakemake
from gardenpath.pipeline.plan import EXACT_CLAIMS, Plan
from gardenpath.pipeline.recipes import explain
from gardenpath.pipeline.report_plan import EVERYTHING, FIGURE_FORMATS, TABLE_FORMATS, ReportPlan
from gardenpath.pipeline.schema import NAME_PATTERN
from gardenpath.pipeline.training_plan import TrainingPlan

try:
    given = workflow.config_settings
    plan = Plan(config_for_snakemake(given.configfiles, given.config))
except InputError as error:
    print(f"gardenpath: error: {error}", file=sys.stderr)
    raise SystemExit(2)

training_plan = TrainingPlan(plan)
report_plan = ReportPlan(plan, training_plan)
report_plan.forget_altered_results()
BUILD = plan.build


wildcard_constraints:
    grammar=NAME_PATTERN,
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
    params:
        python=lambda wildcards, input: sys.executable,
        why=lambda wildcards, input, output: explain(input.recipe, output),
    message:
        "{rule} {output[0]}: {params.why}"
    shell:
        "{params.python:q} -m gardenpath.pipeline.run_step {input.recipe:q} {output:q} >{log:q} 2>&1"
