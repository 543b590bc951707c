"""Every module of claims, as it declares itself with `CHECK = Check(...)`."""

from functools import cache
from typing import Literal, NamedTuple

from gardenpath.declarations import declarations


class Check(NamedTuple):
    """What a module judges, and what it reads to do so.

    The workflow calls the module's `check(inputs)`, unless it is an experiment with its own rule.
    """

    order: int  # of its rows in claims.csv
    ids: tuple[str, ...]
    kind: Literal["exact", "trained", "experiment"] = "exact"
    tables: tuple[str, ...] = ()  # it runs only if the config yields them all
    reads_corpora: bool = False
    name: str = ""  # of its file under build/; by default the module's
    module: str = ""  # filled in by `checks`


@cache
def checks() -> dict[str, Check]:
    """By name, in the order of claims.csv."""
    declared = declarations("claims", "CHECK", Check)
    entries = sorted(check._replace(module=module) for module, check in declared)
    return {check.name or check.module.rpartition(".")[2]: check for check in entries}
