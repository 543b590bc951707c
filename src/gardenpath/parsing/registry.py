"""Finds the transition systems by the names of their files, and loads each only when it is used."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from gardenpath.errors import InputError
from gardenpath.parsing import systems
from gardenpath.parsing.transition_system import TransitionSystem
from gardenpath.trees.transforms import Side


@cache
def system_names() -> tuple[str, ...]:
    files = (module.name for module in iter_modules(systems.__path__))
    return tuple(sorted(file.replace("_", "-") for file in files if not file.startswith("_")))


def system_module(name: str) -> str:
    return f"{systems.__name__}.{name.replace('-', '_')}"


@cache
def load_system(name: str, labelled: bool, binarise: Side) -> TransitionSystem[Any]:
    """An instance of the subclass of TransitionSystem that the system's file defines."""
    module = import_module(system_module(name))
    for value in vars(module).values():
        is_system = isinstance(value, type) and issubclass(value, TransitionSystem)
        if is_system and value.__module__ == module.__name__:
            system: TransitionSystem[Any] = value(labelled, binarise)
            return system
    raise InputError("has no class that derives from TransitionSystem", module.__file__)
