"""The parts of a preset that need what not everyone has: a licence, or an optional library."""

import warnings
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

from gardenpath.errors import InputWarning
from gardenpath.models.pretrained.defaults import INSTALL
from gardenpath.treebanks.public import PUBLIC

Values = dict[str, Any]


def unavailable(values: Values, own: Sequence[Values]) -> Values:
    """An override that removes them. What a user's own file mentions stays, and may fail."""

    def of_the_preset(section: str) -> Values:
        entries = values.get(section)
        mentioned = {
            n for layer in own if isinstance(layer.get(section), dict) for n in layer[section]
        }
        names = entries if isinstance(entries, dict) else {}
        return {name: names[name] for name in names if name not in mentioned}

    override: Values = {}
    for name, entry in of_the_preset("treebanks").items():
        public = PUBLIC.get(entry.get("source"))
        if public and not public.files and not public.installed():
            _warn(f"the treebank {name} is left out: {public.advice()}")
            override.setdefault("treebanks", {})[name] = None
    models = of_the_preset("models").items()
    pretrained = [name for name, m in models if m.get("encoder", {}).get("name") == "pretrained"]
    if pretrained and not find_spec("transformers"):
        _warn(f"the models {', '.join(pretrained)} are left out: {INSTALL}")
        override["models"] = dict.fromkeys(pretrained)
        if not any("probe" in layer for layer in own) and values.get("probe", {}).get("pretrained"):
            override["probe"] = {"pretrained": None}
    return override


def _warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)
