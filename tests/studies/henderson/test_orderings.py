"""The presets against Henderson's Table 1, and the figure of its orderings."""

from itertools import combinations

import pytest
from support import ROOT
from support.figures import draw_figure
from support.henderson import made_up_orderings, preset_hypotheses

from gardenpath.pipeline.config.yaml_files import read_yaml

# Each block of the table, from the highest LAS down.
TABLE_1 = (
    {"titov-henderson": 88.65, "yazdani-henderson": 88.14, "chen-manning": 86.49},
    {"mohammadshahi-bert": 93.81, "andor": 92.79, "kiperwasser-goldberg": 91.9}
    | {"dyer": 90.9, "chen-manning": 89.6},
)
LEADS = {(a, b): block[a] - block[b] for block in TABLE_1 for a, b in combinations(block, 2)}


@pytest.mark.parametrize("preset", ["dependencies", "full"])
def test_every_ordering_is_tested_and_never_by_more_than_its_published_lead(preset):
    by_pair = {(h.higher.model, h.lower.model): h for h in preset_hypotheses(preset).values()}
    for pair, lead in LEADS.items():
        assert by_pair[pair].margin == pytest.approx(min(lead, 1))
        lacks_a_part = bool({"kiperwasser-goldberg", "mohammadshahi-bert"} & set(pair))
        assert (by_pair[pair].paper == "ours") == lacks_a_part


@pytest.mark.parametrize("preset", ["dependencies", "treebanks", "extended", "full"])
def test_no_compared_network_keeps_its_last_weights(preset):
    values = read_yaml(ROOT / f"config/{preset}.yaml").values
    sides = [side for h in preset_hypotheses(preset).values() for side in (h.higher, h.lower)]
    entries = [values["training"], *(values["models"].get(side.model, {}) for side in sides)]
    assert "last" not in [entry.get("keep") for entry in entries]


def test_each_row_of_the_figure_has_its_own_pairs_numbers():
    tables = made_up_orderings()
    [axes] = draw_figure("parser_orderings", tables).axes
    names = [label.get_text() for label in axes.get_yticklabels()]
    assert len(names) == len(LEADS)
    drawn = {
        (bars.get_label(), round(y)): x
        for bars in axes.containers
        for x, y in bars.lines[0].get_xydata()
    }
    [published] = [line for line in axes.lines if line.get_label() == "published lead"]
    assert sorted(published.get_xdata()) == pytest.approx(sorted(LEADS.values()))
    place = names.index("Titov & Henderson\nover Yazdani & Henderson")
    assert published.get_xdata()[place] == pytest.approx(0.51)
    for table, label in ("paired_differences", "fails"), ("retrials", "trained twice as long"):
        differences = tables[table].set_index("claim").difference
        assert drawn[label, place] == differences["generative-beats-discriminative"]
    assert sum(name.endswith("*") for name in names) == 7
