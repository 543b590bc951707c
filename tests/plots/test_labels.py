import re

import matplotlib as mpl
import pytest
import yaml
from matplotlib.text import Text
from support import ROOT
from support.figures import RESULTS, committed_tables, draw_figure

from gardenpath.pipeline.pages.figure_catalogue import figures
from gardenpath.pipeline.results.results_folder import read_manifest
from gardenpath.plots.style import grid, use_style, with_legend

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
def test_no_figure_shows_a_key_of_the_config(folder):
    config = read_manifest(folder)["config"]
    keys = {*config["models"], *config["grammars"], *config["treebanks"]} - PLAIN_KEYS
    use_style(legends=PRESENTATIONS[folder.name].get("legends"))
    for name in figures():
        if (folder / f"figures/{name}.pdf").exists():
            texts = draw_figure(name, committed_tables(name, folder.name)).findobj(Text)
            parts = {part for text in texts for part in re.split("\n|[,:] ", text.get_text())}
            assert not parts & keys, name


@pytest.mark.parametrize(("letters", "rows"), [(2, 1), (20, 2), (38, 3), (80, 6)])
def test_a_legend_has_as_few_rows_as_fit(letters, rows):
    use_style()
    figure, [[axes]] = grid(1, 1, 2)
    for digit in "123456":
        axes.plot([0], label=digit * letters)
    [legend] = with_legend(figure).legends
    figure.draw_without_rendering()
    assert legend.get_window_extent().width < figure.bbox.width
    assert len({round(text.get_window_extent().y0) for text in legend.texts}) == rows
