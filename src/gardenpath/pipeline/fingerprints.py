"""What a module's results depend on: the code that it imports, and the libraries under that.

Code is hashed by its syntax tree, so comments, docstrings and layout do not count.
"""

import ast
import hashlib
import json
import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

from gardenpath.graphs import reachable
from gardenpath.pipeline.locations import PACKAGE

_DISTRIBUTIONS = {"yaml": "pyyaml", "z3": "z3-solver"}


class _Module(NamedTuple):
    digest: str
    imports: list[str]


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


@cache
def fingerprint(*roots: str) -> dict[str, dict[str, str]]:
    names = reachable(roots, _needs)
    outside = {name.partition(".")[0] for name in names} - {"gardenpath", *sys.stdlib_module_names}
    libraries = reachable((_DISTRIBUTIONS.get(n, n) for n in sorted(outside)), _requirements)
    return {
        "code": {name: module.digest for name in names if (module := _read(name))},
        "libraries": {name: version for name in libraries if (version := _describe(name)[0])}
        | {"python": f"{sys.version_info.major}.{sys.version_info.minor}"},
    }


def _needs(name: str) -> list[str]:
    module, parent = _read(name), name.rpartition(".")[0]
    return [*(module.imports if module else []), *([parent] if parent else [])]


def _source_file(name: str) -> Path | None:
    top, *rest = name.split(".")
    path = PACKAGE.joinpath(*rest)
    files = (path / "__init__.py", path.with_suffix(".py")) if top == "gardenpath" else ()
    return next((file for file in files if file.is_file()), None)


@cache
def _read(name: str) -> _Module | None:
    file = _source_file(name)
    if file is None:
        return None
    tree = ast.parse(file.read_bytes(), file)
    imports = list(_strip_and_list_imports(tree))
    return _Module(digest(ast.dump(tree)), imports)


def _strip_and_list_imports(node: ast.AST) -> Iterator[str]:
    """Drop docstrings and what only a type checker reads; yield whatever may be a module."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        statements = getattr(node, field, None)
        if isinstance(statements, list):
            statements[:] = [statement for statement in statements if _runs(statement)]
            for statement in statements:
                yield from _strip_and_list_imports(statement)


def _runs(statement: ast.AST) -> bool:
    if isinstance(statement, ast.Expr):
        return not isinstance(statement.value, ast.Constant)
    return not (isinstance(statement, ast.If) and ast.unparse(statement.test) == "TYPE_CHECKING")


def _requirements(library: str) -> list[str]:
    return _describe(library)[1]


@cache
def _describe(library: str) -> tuple[str | None, list[str]]:
    """An installed library's version, and the libraries that it always needs."""
    try:
        about = metadata.metadata(library)
    except metadata.PackageNotFoundError:
        return None, []
    lines = [line for line in about.get_all("Requires-Dist") or [] if "extra" not in line]
    names = [re.split(r"[^\w.-]", line)[0].lower().replace("_", "-") for line in lines]
    return about["Version"], names
