"""From the names in a model's description to its encoder and head classes."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from gardenpath.errors import InputError
from gardenpath.files import PathName
from gardenpath.models.interface import Encoder, Head
from gardenpath.models.spec import Component, ModelSpec


def component_classes(spec: ModelSpec) -> tuple[type[Encoder], type[Head]]:
    return _find(spec.encoder, "encoders", Encoder), _find(spec.head, "heads", Head)


def allow_code_in(folder: PathName | None) -> None:
    """Let `module:Class` name a module of this folder. Installed modules keep their names."""
    if folder is not None and (path := str(Path(folder).absolute())) not in sys.path:
        sys.path.append(path)


def _find(component: Component, package: str, base: type) -> Any:
    name = component.module(package)
    try:
        module = import_module(name)
    except SyntaxError as error:
        raise InputError(f"not valid Python: {error.msg}", error.filename, error.lineno) from None
    except (ImportError, TypeError, ValueError) as error:
        raise InputError(f"cannot load {component.name}: {error}") from None
    wanted = component.name.partition(":")[2]
    for key, value in vars(module).items():
        fits = isinstance(value, type) and issubclass(value, base)
        if fits and (value.__module__ == name if component.is_ours else key == wanted):
            return value
    raise InputError(f"has no class {wanted} that derives from {base.__name__}", module.__file__)
