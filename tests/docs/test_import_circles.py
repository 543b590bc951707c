"""No module of the package imports itself, however indirectly."""

import ast

import networkx
from support import ROOT


def imported_names(node):
    """Everything that may be a module, also inside functions, but not for the type checker."""
    children = ast.iter_child_nodes(node)
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.module
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        children = node.orelse
    for child in children:
        yield from imported_names(child)


def circles(sources):
    """Each largest group of modules that all import one another."""
    graph = networkx.DiGraph(
        (module, name)
        for module, source in sources.items()
        for name in imported_names(ast.parse(source))
    )
    groups = networkx.strongly_connected_components(graph)
    return sorted(sorted(group) for group in groups if len(group) > 1)


def test_the_package_has_no_import_circle():
    sources = {}
    for path in (ROOT / "src/gardenpath").rglob("*.py"):
        module = ".".join(path.relative_to(ROOT / "src").with_suffix("").parts)
        sources[module.removesuffix(".__init__")] = path.read_text()
    assert "gardenpath.grammars.pcfg" in sources
    assert circles(sources) == []


def test_an_import_inside_a_function_closes_a_circle():
    sources = {"p.a": "import p.b", "p.b": "from p import c", "p.c": "def f():\n from p.a import x"}
    assert circles(sources) == [["p.a", "p.b", "p.c"]]


def test_an_import_for_the_type_checker_closes_none():
    assert circles({"a": "import b", "b": "if TYPE_CHECKING:\n import a"}) == []
    assert circles({"a": "import b", "b": "if TYPE_CHECKING:\n pass\nelse:\n import a"})
