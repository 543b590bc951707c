"""Finds the claims and figures that modules declare, without importing those modules.

Importing them would load torch or matplotlib only to plan a run, and would make each one's code a
dependency of all the others. So a declaration is read as text, and may hold only literal values.
"""

import ast
from collections.abc import Callable, Iterator
from typing import TypeVar

from gardenpath.errors import InputError
from gardenpath.locations import PACKAGE

Declaration = TypeVar("Declaration")


def declarations(
    package: str, name: str, kind: Callable[..., Declaration]
) -> Iterator[tuple[str, Declaration]]:
    """Each module under `package` that has a line `name = kind(key=value, ...)`, with its value."""
    for file in sorted(PACKAGE.joinpath(*package.split(".")).rglob("[!.]*.py")):
        module = ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)
        try:
            for statement in ast.parse(file.read_bytes()).body:
                match statement:
                    case ast.Assign([ast.Name(target)], ast.Call(_, [], given)) if target == name:
                        yield module, kind(**{str(k.arg): ast.literal_eval(k.value) for k in given})
        except SyntaxError as error:
            raise InputError(f"not valid Python: {error.msg}", file, error.lineno) from None
        except (TypeError, ValueError) as error:
            cause = f"{name} needs its keywords, each with a literal value ({error})"
            raise InputError(cause, file, statement.lineno) from None
