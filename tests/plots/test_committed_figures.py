import re

import matplotlib as mpl
import pytest
import yaml
from matplotlib.text import Text
from support import ROOT
from support.figures import RESULTS, committed_tables, draw_figure

from gardenpath.pipeline.results.results_folder import read_manifest
from gardenpath.plots.style import save, use_style

PRESENTATIONS = yaml.safe_load((ROOT / "workflow/report/presets.yaml").read_text("utf-8"))
# Keys that figures also use as ordinary words.
PLAIN_KEYS = {"distance", "top-down", "in-order", "shift-reduce", "attach-juxtapose"}
PLAIN_KEYS |= {"arc-standard", "arc-eager", "feed-forward", "student", "coffee"}
PLAIN_KEYS |= {"ordinary", "deeper", "longer"}


@pytest.fixture(autouse=True)
def usual_style_afterwards():
    with mpl.rc_context():
        yield
        use_style()


@pytest.mark.parametrize("folder", RESULTS, ids=lambda folder: folder.name)
def test_each_is_what_its_tables_give_and_shows_no_key_of_the_config(folder, tmp_path):
    config = read_manifest(folder)["config"]
    keys = {*config["models"], *config["grammars"], *config["treebanks"]} - PLAIN_KEYS
    for file in (folder / "figures").glob("*.pdf"):
        use_style(legends=PRESENTATIONS[folder.name].get("legends"))
        figure = draw_figure(file.stem, committed_tables(file.stem, folder.name))
        save(figure, tmp_path / file.name)
        is_current = (tmp_path / file.name).read_bytes() == file.read_bytes()
        assert is_current, f"{file.name}: run `make figures`, and commit what it changes"
        texts = (text.get_text() for text in figure.findobj(Text))
        assert not keys & {part for text in texts for part in re.split("\n|[,:] ", text)}, file.name
