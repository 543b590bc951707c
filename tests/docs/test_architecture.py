"""The layers and the picture of docs/development/architecture.md."""

import ast
import re

from support import ROOT

PACKAGE = ROOT / "src/gardenpath"
BASE = ["errors", "files", "graphs", "deadline"]
PAGE = (ROOT / "docs/development/architecture.md").read_text()
LAYERS = re.findall(r"(?m)^\| `(\w+)/`", PAGE.partition("## The workflow")[0])
ORDER = [*BASE, *LAYERS, "neural", "api", "__init__", "__main__"]


def imports(source):
    """Every module named in an import, those inside functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def forbidden(layer, source):
    def home(name):
        top, second, *_ = *name.split("."), None
        return {"gardenpath": second, "torch": "models"}.get(top, BASE[0])

    return [name for name in imports(source) if ORDER.index(home(name)) > ORDER.index(layer)]


def test_each_layer_imports_only_those_above_it():
    assert (
        " ".join(LAYERS) == "trees grammars parsing ceilings models claims reporting pipeline cli"
    )
    found = {
        str(path): forbidden(
            path.relative_to(PACKAGE).parts[0].removesuffix(".py"), path.read_text()
        )
        for path in PACKAGE.rglob("*.py")
    }
    assert {path: names for path, names in found.items() if names} == {}


def test_the_check_sees_a_lower_layer_and_an_early_torch():
    source = "import torch\ndef f():\n    from gardenpath import cli, trees"
    assert forbidden("ceilings", source) == ["torch", "gardenpath.cli"]


def test_the_picture_has_every_rule():
    text = "".join(path.read_text() for path in (ROOT / "workflow/rules").glob("*.smk"))
    drawn = re.findall(r">(\w+)</text>", (ROOT / "docs/development/rules.svg").read_text())
    assert set(drawn) == {*re.findall(r"use rule step as (\w+)", text), "all"}
