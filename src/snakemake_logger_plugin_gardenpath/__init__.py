"""Sends Snakemake's events to gardenpath's launcher, one JSON object a line.

Snakemake finds a logger plugin by its package's name, so this cannot live inside `gardenpath`.
"""

import json
import os
from logging import ERROR, LogRecord

from snakemake_interface_logger_plugins.base import LogHandlerBase

_EVENTS = "run_info", "progress", "job_info"
_JOB_FIELDS = "jobid", "rule_name", "rule_msg", "input", "output", "log", "reason", "shellcmd"


class LogHandler(LogHandlerBase):
    writes_to_stream = writes_to_file = needs_rulegraph = has_formatter = False
    has_filter = True  # so that --quiet hides nothing from the launcher

    def __post_init__(self) -> None:
        self._pipe = os.fdopen(int(os.environ.pop("GARDENPATH_EVENTS")), "w")

    def emit(self, record: LogRecord) -> None:
        event = str(getattr(record, "event", ""))
        if event in _EVENTS or record.levelno >= ERROR:
            names = (*_JOB_FIELDS, "stats", "done", "refusal")
            fields = {name: getattr(record, name, None) for name in names}
            fields |= {"event": event, "level": record.levelname, "message": record.getMessage()}
            print(json.dumps(fields), file=self._pipe, flush=True)
