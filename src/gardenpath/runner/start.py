"""What the Snakefile does before it declares a rule."""

import atexit
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from gardenpath.config.loading import config_for_snakemake
from gardenpath.config.plan import Plan
from gardenpath.config.report_plan import ReportPlan
from gardenpath.config.training_plan import TrainingPlan
from gardenpath.errors import InputError
from gardenpath.recovery.run_lock import VARIABLE, current_run, exclusive_run, exit_with_the_run
from gardenpath.runner.site import prepare_build_folder


def start(workflow: Any) -> tuple[Plan, TrainingPlan, ReportPlan]:
    """A cluster job reads the Snakefile too, but only the main process prepares the folder."""
    given, writes = workflow.config_settings, not workflow.output_settings.dryrun
    try:
        if workflow.is_main_process and writes and not current_run():  # plain Snakemake
            stack = ExitStack()
            os.environ[VARIABLE] = stack.enter_context(exclusive_run(Path.cwd()))
            atexit.register(stack.close)
        else:
            exit_with_the_run()
        plan = Plan(config_for_snakemake(given.configfiles, given.config))
        training = TrainingPlan(plan)
        report = ReportPlan(plan, training)
        if workflow.is_main_process:
            report.check_results_folder()
            if writes:
                prepare_build_folder(Path(plan.build))
    except (InputError, OSError) as error:
        print(f"gardenpath: error: {error}", file=sys.stderr)
        raise SystemExit(2) from None
    return plan, training, report


def drop_idle_rate_limit(workflow: Any) -> None:
    """Snakemake's limit on starting jobs leaves a timer ticking for each job that has ended.

    In a long local run those take processor time from the jobs, and the default never binds.
    """
    limit = workflow.scheduler.job_rate_limiter
    if workflow.local_exec and limit and limit.max_jobs / limit.timespan >= 100:
        workflow.scheduler.job_rate_limiter = None
