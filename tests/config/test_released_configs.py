"""The configs that bd3934e shipped resolve to what they did then."""

import json

import pytest
from support import ROOT

from gardenpath.config.loading import load_config
from gardenpath.config.sources import Sources

RELEASED = ROOT / "tests/data/released/bd3934e/configs"


@pytest.mark.parametrize("name", ["tiny", "every-section"])
def test_a_released_config_resolves_as_it_did(name):
    config = load_config([RELEASED / f"{name}.yaml"], directory=None)
    resolved = json.loads((RELEASED / f"{name}.json").read_text())
    assert Sources(config).portable_config() == resolved | {"name": name}
