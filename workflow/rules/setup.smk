# What the rules of both stages use.
#
# A rule's `code(...)` is a file named by the hash of its step's code, and its `settings(...)` are
# sorted JSON. So Snakemake sees every change to either, and nothing else is a change.

from pathlib import Path

from gardenpath.claims.catalogue import checks
from gardenpath.locations import PRESETS, WORKFLOW, preset_names
from gardenpath.reporting.figure_catalogue import figures
from gardenpath.reporting.table_catalogue import TABLES
from gardenpath.runner.start import join_the_run, refusing_bad_input, shell_prefix
from gardenpath.tracking.planned import record_plan
from gardenpath.tracking.rule_parts import by_content, code, settings

ENVIRONMENT = str(WORKFLOW / "workflow/envs/jobs.yaml")  # only under --sdm conda

with refusing_bad_input():
    join_the_run(workflow)
shell.prefix(shell_prefix(workflow))


onstart:
    record_plan(workflow.dag.needrun_jobs())
