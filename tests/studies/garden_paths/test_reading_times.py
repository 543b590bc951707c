"""Garden paths against reading times: items, readings, statistics and verdicts."""

import csv
import shutil

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import ROOT

import gardenpath as gp
from gardenpath.grammars.prefixes.prefix import PrefixParser
from gardenpath.studies.garden_paths import constructions, sap_files, statistics
from gardenpath.studies.garden_paths.beams import Beams
from gardenpath.studies.garden_paths.claims import people
from gardenpath.studies.garden_paths.items import read_pairs, sentences_of
from gardenpath.studies.garden_paths.steps import compare, widths
from gardenpath.studies.garden_paths.steps.items import sap_pairs
from gardenpath.studies.garden_paths.steps.trained import spelt
from gardenpath.support.csv_files import read_rows, write_rows
from gardenpath.treebanks.text_spelling import Spelling

TOY_ITEMS = ROOT / "config/toy_items.csv"


@pytest.mark.parametrize(
    ("construction", "tree"),
    [
        ("MV/RR", "(S (NP (NP A girl) (VP (VBN told) (NP a joke))) (VP (VBD laughed) a lot) .)"),
        (
            "MV/RR",
            "(S (NP (NP A girl) (SBAR (WHNP who) (S (VP was (VP (VBN told) (NP a joke))))))"
            " (VP (VBD laughed) a lot) .)",
        ),
        (
            "NP/S",
            "(S (NP A girl) (VP (VBD knew) (SBAR (S (NP a boy) (VP (VBD laughed) a lot)))) .)",
        ),
        (
            "NP/S",
            "(S (NP I) (VP (VBD knew) (SBAR that (S (NP a boy) (VP (VBD laughed) a lot)))) .)",
        ),
        ("NP/Z", "(S (SBAR As (S (NP I) (VP (VBD left)))) (NP a boy) (VP (VBD laughed) a lot) .)"),
        (
            "NP/Z",
            "(S (SBAR As (S (NP I) (VP (VBD left)))) , (NP a boy) (VP (VBD laughed) a lot) .)",
        ),
    ],
)
def test_each_rule_gives_the_treebanks_brackets(construction, tree):
    words = gp.Tree.from_string(tree).words()
    assert str(constructions.reading(construction, words, words.index("laughed"))) == tree


def test_the_benchmarks_pairs_line_up_and_have_its_published_effects(shared, monkeypatch):
    monkeypatch.setenv("GARDENPATH_DATA", str(shared / "data"))
    pairs = sap_pairs(sap_files.obtain())
    sentences = list(sentences_of(pairs))
    assert len(pairs) == 72
    for ambiguous, control in zip(sentences[::2], sentences[1::2], strict=True):
        near = [each.words[each.critical - 2 : each.critical + 2] for each in (ambiguous, control)]
        assert near[0] == near[1] and near[0][0] == "the"
    by_key = {(pair["item"], pair["construction"].replace("/", "")): pair for pair in pairs}
    for file, column in ("by_item.csv", "slowdown"), ("by_item_gpt2.csv", "published"):
        for row in csv.DictReader((shared / "data/sap" / file).read_text().splitlines()):
            found = by_key[row["item"], row["coef"][4:]][f"{column}_{row['ROI'][0]}"]
            assert found == pytest.approx(float(row["mean"]))


def test_an_altered_copy_of_the_benchmark_is_refused(shared, tmp_path, monkeypatch):
    monkeypatch.setenv("GARDENPATH_DATA", str(tmp_path))
    shutil.copytree(shared / "data/sap", tmp_path / "sap", copy_function=shutil.copyfile)
    (tmp_path / "sap/by_item.rds").write_bytes(b"other")
    with pytest.raises(gp.InputError, match=r"by_item\.rds.*checksum"):
        sap_files.obtain()


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"slowdown_1": "1,5"}, "line 3: slowdown_1 must be a number"),
        ({"slowdown_1": "nan"}, "line 3: slowdown_1 must be a number"),
        ({"control_reading": ""}, "line 3: the row has no control_reading"),
        ({"control_reading": "(S the cook)"}, "line 3: control_reading must have the words"),
        ({"ambiguous_position": "11"}, "line 3: ambiguous_position must count to a word"),
        ({"construction": "complement"}, "line 3: an earlier row has this item"),
        ({"construction": "other"}, "its constructions are complement, other, coordination"),
        ({"item": "6"}, "5 items that all of them have"),
    ],
)
def test_a_bad_row_of_items_is_named(tmp_path, cells, message):
    rows = read_rows(TOY_ITEMS)
    rows[1] |= cells
    write_rows(tmp_path / "items.csv", rows)
    with pytest.raises(gp.InputError, match=message):
        read_pairs(tmp_path / "items.csv")


def test_a_model_without_punctuation_reads_the_words_alone():
    tree = "(S When I left , zebras slept 12 hours .)"
    pair = {"item": "1", "construction": "c"}
    for version in "ambiguous", "control":
        pair |= {version: "When I left, zebras slept 12 hours.", f"{version}_position": 5}
        pair[f"{version}_reading"] = tree
    words = {word: word for word in ["when", "i", "left", "slept", "hours"]}
    found = spelt(next(sentences_of([pair])), Spelling(True, "N", "<unk>", words))
    assert found == [["when"], ["i"], ["left"], ["<unk>"], ["slept"], ["N"], ["hours"]]


def test_the_least_width_is_the_first_that_does_not_lose_the_tree():
    grammar = gp.read_grammar(ROOT / "config/grammars/english.pcfg")
    tried = [1, 2, 3, 5, 8]
    beams, found = Beams(PrefixParser(grammar), tried), set()
    for tree in [tree for tree in gp.sample(grammar, 40, seed=3) if len(tree.words()) < 12]:
        results = (
            next(iter(gp.surprisal(grammar, [tree], readings=[tree], beam=b))) for b in tried
        )
        least = next((result.beam for result in results if not result.lost_at), None)
        assert beams.fate(tree) == {"words": len(tree.words()), "derivable": 1, "width": least}
        found.add(least)
    assert len(found) > 2
    outside = gp.Tree.from_string("(S (VP (Pronoun it)) (Vintransitive slept))")
    assert beams.fate(outside) == {"words": 2, "derivable": 0, "width": None}


def test_a_tree_with_a_word_that_the_grammar_lacks_is_not_derivable():
    beams = Beams(PrefixParser(gp.induce([gp.Tree.from_string("(S (N a) (N b))")])), [1])
    fate = beams.fate(gp.Tree.from_string("(S (N a) (N c))"))
    assert fate == {"words": 2, "derivable": 0, "width": None}


def test_a_width_keeps_all_that_a_smaller_one_did(tmp_path):
    gold = [(3, 1, 1), (3, 1, 5), (3, 0, None), (9, 1, None)]
    write_rows(
        tmp_path / "gold.csv",
        [dict(zip(("words", "derivable", "width"), fate, strict=True)) for fate in gold],
    )
    item = {"construction": "c", "version": "control", "words": 4, "derivable": 1, "width": 5}
    write_rows(tmp_path / "readings.csv", [item])
    widths.run(
        tmp_path / "out.csv", tmp_path / "gold.csv", tmp_path / "readings.csv", widths=[5, 1]
    )
    assert [list(row.values())[1:] for row in read_rows(tmp_path / "out.csv")] == [
        ["any length", "4", "3", "1", "1", "25.0"],
        ["any length", "4", "3", "5", "2", "50.0"],
        ["up to 4 tokens", "3", "2", "1", "1", "33.33"],
        ["up to 4 tokens", "3", "2", "5", "2", "66.67"],
        ["control", "1", "1", "1", "0", "0.0"],
        ["control", "1", "1", "5", "1", "100.0"],
    ]


def random_pairs(seed, items=20):
    random = np.random.default_rng(seed)
    index = pd.MultiIndex.from_product([range(items), list("abc")], names=["item", "construction"])
    pairs = index.to_frame(index=False)
    level = pairs.construction.map({"a": 0, "b": 3, "c": 6})
    return pairs.assign(
        x=level + random.normal(size=len(pairs)), y=level + random.normal(size=len(pairs))
    )


def test_means_and_correlations_agree_with_scipy():
    pairs = random_pairs(0)
    interval = stats.ttest_1samp(pairs.x, 0).confidence_interval()
    assert statistics.mean(pairs.x) == pytest.approx((pairs.x.mean(), *interval))
    centred = pairs[["x", "y"]] - pairs.groupby("construction")[["x", "y"]].transform("mean")
    over_all, within = (statistics.correlation(pairs, within) for within in (False, True))
    assert over_all.value == pytest.approx(stats.pearsonr(pairs.x, pairs.y).statistic)
    assert within.value == pytest.approx(stats.pearsonr(centred.x, centred.y).statistic)
    assert within.low < 0 < within.high < over_all.low
    assert statistics.correlation(pairs.assign(x=pairs.construction == "a"), True) is None


def test_a_held_out_fit_has_the_errors_of_the_press_formula():
    """With one row an item, leaving it out divides its residual by one minus its leverage."""
    pairs = random_pairs(1).assign(item=range(60))
    baseline = np.random.default_rng(2).normal(size=(60, 1))

    def press(*columns):
        design = np.column_stack([np.ones(60), *columns])
        hat = design @ np.linalg.pinv(design)
        return (((pairs.y - hat @ pairs.y) / (1 - hat.diagonal())) ** 2).sum()

    fit = statistics.HeldOutFit(pairs, baseline, within=False)
    assert fit.explained == pytest.approx(100 - 100 * press(baseline) / press())
    gain = 100 * (press(baseline) - press(baseline, pairs.x)) / press()
    assert fit.gain(pairs.x.to_numpy()).value == pytest.approx(gain)


def test_verdicts_tell_a_predictor_of_items_from_one_of_constructions():
    """People follow the share item by item. The rank knows only their construction."""
    pairs, random = random_pairs(3), np.random.default_rng(4)
    level = pairs.construction.map({"a": 0, "b": 3, "c": 6})
    noise = random.normal(size=(4, len(pairs)))
    effects = {"share": 2 + pairs.x, "rank": level, "lookahead": -level, "grammar": 5 + noise[3]}
    key = pairs[["item", "construction"]]
    items = key.assign(**{f"slowdown_{r}": 10 * pairs.x + noise[r] for r in range(3)})
    words = pd.concat(
        key.assign(measure=measure, version=version, offset=offset, value=100 + sign * values)
        for measure, values in effects.items()
        for version, sign in (("ambiguous", 1), ("control", 0))
        for offset in range(-1, 3)
    )
    found = compare.Effects(items, words, {})
    tables = (
        pd.DataFrame(make(found)) for make in (compare.means, compare.orderings, compare.gains)
    )
    verdicts = {finding.id: finding.status for finding in people.check(*tables, margin=2)}
    assert set(verdicts) == set(people.CHECK.ids)
    assert verdicts.pop("surprisal-orders-constructions") != "holds"
    assert {id for id, status in verdicts.items() if status != "holds"} == {
        "lookahead-orders-constructions",
        "rank-adds-within-constructions",
        "lookahead-adds-within-constructions",
    }
