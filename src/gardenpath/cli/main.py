"""The `gardenpath` command. Each subcommand imports what it needs only when it runs."""

import argparse
import io
import logging
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from typing import TextIO

from gardenpath.cli import (
    ceilings,
    grammars,
    model_listing,
    models,
    scoring,
    surprisals,
    treebanks,
    workflow,
)
from gardenpath.support.activity import note, show_activities
from gardenpath.support.errors import InputError, InputWarning, WorkflowError

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Without `arguments` this is the program itself, and reads its own."""
    if arguments is not None:
        return _run(list(arguments))
    show_activities()
    status = _run(sys.argv[1:])
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except BrokenPipeError:
            _discard(stream)
    if status == INTERRUPTED:
        os._exit(status)  # an ordinary exit would wait for the threads that are still computing
    return status


def _discard(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


@contextmanager
def _showing_remarks() -> Iterator[None]:
    """Put the API's warnings on stderr, and what it logs of how it read each file."""
    log, handler = logging.getLogger("gardenpath"), _Notes()
    log.setLevel(logging.INFO)
    log.propagate = False  # a library may have given the root a handler too
    log.addHandler(handler)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", InputWarning)
            warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
            yield
    finally:
        log.removeHandler(handler)


def _run(arguments: list[str]) -> int:
    passed_on: list[str] = []
    if arguments[:1] == ["replicate"] and "--" in arguments:
        cut = arguments.index("--")
        arguments, passed_on = arguments[:cut], arguments[cut + 1 :]
    parser = argparse.ArgumentParser(
        prog="gardenpath", description="How well can any parser do with this much context?"
    )
    parser.add_argument("--version", action="version", version=version("gardenpath"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for group in (
        workflow,
        ceilings,
        grammars,
        surprisals,
        treebanks,
        scoring,
        models,
        model_listing,
    ):
        group.add_commands(commands)
    options = parser.parse_args(arguments)
    if passed_on:
        options.snakemake_flags = passed_on
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale, so that files read back
    try:
        with _showing_remarks():
            return int(options.run(options) or 0)
    except (InputError, WorkflowError) as error:
        note(f"gardenpath: error: {error}")
        return 2 if isinstance(error, InputError) else 1
    except BrokenPipeError:  # the reader, such as head, has seen enough
        _discard(sys.stdout)
        return 0
    except OSError as error:
        note(f"gardenpath: error: {error.filename or 'output'}: {error.strerror}")
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
