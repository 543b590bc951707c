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
from importlib.machinery import PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, NamedTuple

from gardenpath.errors import InputError
from gardenpath.graphs import reachable
from gardenpath.locations import PACKAGE

_DISTRIBUTIONS = {"yaml": "pyyaml", "z3": "z3-solver"}
SOURCES_READ: dict[str, str] = {}  # each file that this process has hashed, with its bytes' hash


class _Module(NamedTuple):
    digest: str
    imports: list[str]


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


@cache
def fingerprint(*roots: str, folder: str | None = None) -> dict[str, dict[str, str]]:
    """`folder` holds a user's own modules. Any module that is not a library is hashed."""
    own = {_top(root) for root in roots}

    def module(name: str) -> _Module | None:
        file = _source_file(name, folder, _top(name) in own)
        return _read(file, name) if file else None

    def needs(name: str) -> list[str]:
        found, parent = module(name), name.rpartition(".")[0]
        return [*(found.imports if found else []), *([parent] if parent else [])]

    names = reachable(roots, needs)
    code = {name: found.digest for name in names if (found := module(name))}
    outside = set(map(_top, names)) - {*map(_top, code), *sys.stdlib_module_names}
    libraries = reachable(map(_distribution, sorted(outside)), _requirements)
    return {
        "code": code,
        "libraries": {name: version for name in libraries if (version := _describe(name)[0])}
        | {"python": f"{sys.version_info.major}.{sys.version_info.minor}"},
    }


def forget_fingerprints() -> None:
    """For a process that lives on while code is edited."""
    for cached in fingerprint, _source_file, _read:
        cached.cache_clear()


def _top(name: str) -> str:
    return name.partition(".")[0]


@cache
def _source_file(name: str, folder: str | None, even_if_installed: bool) -> Path | None:
    top, *rest = name.split(".")
    home = PACKAGE
    if top != "gardenpath":
        if top in sys.stdlib_module_names or not folder:
            return None
        spec = find_spec(top) or PathFinder.find_spec(top, [folder])
        places = [*(spec.submodule_search_locations or ()), spec.origin] if spec else [None]
        if not places[0]:
            return None
        home = Path(places[0].removesuffix(".py"))
        if home.parent.name in ("site-packages", "dist-packages") and not even_if_installed:
            return None
    path = home.joinpath(*rest)
    return next((f for f in (path / "__init__.py", path.with_suffix(".py")) if f.is_file()), None)


@cache
def _read(file: Path, name: str) -> _Module:
    source = file.read_bytes()
    SOURCES_READ[str(file.absolute())] = hashlib.sha256(source).hexdigest()
    try:
        tree = ast.parse(source, file)
    except SyntaxError as error:
        raise InputError(f"not valid Python: {error.msg}", file, error.lineno) from None
    package = name if file.stem == "__init__" else name.rpartition(".")[0]
    names = [n for n in _strip_and_list_imports(tree) if package or not n.startswith(".")]
    return _Module(digest(ast.dump(tree)), [resolve_name(n, package) for n in names])


def _strip_and_list_imports(node: ast.AST) -> Iterator[str]:
    """Drop docstrings and what only a type checker reads; yield whatever may be a module."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        source = "." * node.level + (f"{node.module}." if node.module else "")
        yield from (source + alias.name for alias in node.names)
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


@cache
def _distribution(module: str) -> str:
    name = _DISTRIBUTIONS.get(module, module)
    # Searching all distributions is slow, and few are named unlike their module.
    return name if _describe(name)[0] else metadata.packages_distributions().get(name, [name])[0]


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
