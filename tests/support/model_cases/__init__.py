"""The models that tests/test_models.py puts through the shared suite, a file for each family."""

from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple

from gardenpath.models.spec import ModelSpec
from gardenpath.parsing.context import FULL, Context

PREFIXES = [Context(None, 0), Context(None, 2), FULL]
ANY_CONTEXT = [*PREFIXES, Context(0, 0), Context(2, 1), Context(1, None)]


class Case(NamedTuple):
    spec: ModelSpec
    contexts: list[Context]  # the context test runs at each
    widest: Context = FULL  # it must overfit the tiny corpus here
    steps: int = 90  # and in this many steps
    beam: int = 1  # when read with this beam


def all_cases():
    files = sorted(module.name for module in iter_modules(__path__))
    return {k: v for file in files for k, v in import_module(f"{__name__}.{file}").CASES.items()}
