"""What `inspect` shows: the facts of a grammar, a treebank or a trained model."""

from math import isfinite
from pathlib import Path
from typing import Any, Unpack

from gardenpath.api.inputs.file_options import FileOptions, treebank_options
from gardenpath.api.models.trained import CURVE_FILE, SCORES_FILE, STATE_FILE
from gardenpath.grammars.files.file_kinds import is_treebank
from gardenpath.grammars.files.grammar_files import read_written
from gardenpath.grammars.files.rule_text import WrittenGrammar
from gardenpath.grammars.language import is_finite
from gardenpath.grammars.mass import expected_length, total_probability
from gardenpath.grammars.normal_form import is_chomsky_normal_form
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import children_of
from gardenpath.models.saved_models import described_model
from gardenpath.support.activity import activity
from gardenpath.support.csv_files import read_rows
from gardenpath.support.errors import InputError, warn
from gardenpath.support.files import PathName, read_record
from gardenpath.support.type_checks import type_checked
from gardenpath.treebanks.bracket_files import Treebank, read_treebank
from gardenpath.trees.dependencies import DependencyTree
from gardenpath.trees.words import missing_words


@type_checked
def inspect(path: PathName, **options: Unpack[FileOptions]) -> dict[str, Any]:
    """Describe a grammar, a treebank or a model's folder."""
    folder = Path(path).parent if Path(path).name == "model.json" else Path(path)
    if (folder / "model.json").is_file():
        return {"kind": "model"} | described_model(folder) | _training(folder)
    if (folder / STATE_FILE).exists():
        raise InputError("its training has not finished; run it again", path)
    if (folder / "runs.json").is_file():
        inner = ", ".join(sorted(file.parent.name for file in folder.glob("*/model.json")))
        raise InputError(f"holds a model for each lookahead; name one of: {inner}", path)
    encoding, notation = options.get("encoding"), options.get("notation")
    if not notation and is_treebank(path, encoding):
        treebank = read_treebank(path, **treebank_options(options))
        if missing := missing_words(tree.words() for tree in treebank):
            warn(missing[0], path)
        return _treebank_summary(treebank)
    written = read_written(path, notation, options.get("start"), encoding)
    with activity("analysing the grammar"):
        return _grammar_summary(written)


def _training(folder: Path) -> dict[str, Any]:
    """What `train` left beside the model. The workflow keeps these in its tables instead."""
    facts: dict[str, Any] = {}
    if (folder / CURVE_FILE).is_file() and (curve := read_rows(folder / CURVE_FILE)):
        if not curve[-1].get("step", "").isdecimal():
            raise InputError(
                "damaged: its last row has no step", folder / CURVE_FILE, len(curve) + 1
            )
        facts["steps"] = int(curve[-1]["step"])
    if (folder / SCORES_FILE).is_file():
        scores = read_record(folder / SCORES_FILE, "scores", 1).get("validation")
        if not isinstance(scores, dict):
            raise InputError("damaged: it has no scores", folder / SCORES_FILE)
        # A training that diverged has a loss that JSON cannot hold.
        facts["validation"] = {
            name: None if isinstance(score, float) and not isfinite(score) else score
            for name, score in scores.items()
        }
    return facts


def _grammar_summary(written: WrittenGrammar) -> dict[str, Any]:
    grammar = Grammar(written.start, written.rules, written.traits)
    symbols = dict.fromkeys([*grammar.expansions, *children_of(grammar.rules)])
    length = expected_length(grammar) if grammar.useful else None
    return {
        "kind": "grammar",
        "notation": written.notation,
        "rules": len(grammar.rules),
        "start": grammar.start,
        "start_reason": written.start_reason,
        "traits": sorted(grammar.traits),
        "nonterminals": len(symbols),
        "words": len(grammar.words),
        "useless_symbols": [symbol for symbol in symbols if symbol not in grammar.useful],
        "chomsky_normal_form": is_chomsky_normal_form(grammar),
        "finite_language": is_finite(grammar),
        "total_probability": float(total_probability(grammar)),
        "expected_length": "infinite" if length == float("inf") else length,
        "left_out": dict(written.left_out),
    }


def _treebank_summary(treebank: Treebank) -> dict[str, Any]:
    sentences = [tree.words() for tree in treebank]
    summary: dict[str, Any] = {"kind": "treebank", "structure": "constituency"}
    if arcs := [tree for tree in treebank if isinstance(tree, DependencyTree)]:
        summary["structure"] = "dependency"
        summary["non_projective"] = sum(not tree.is_projective for tree in arcs)
        summary["several_roots"] = sum(len(tree.roots) > 1 for tree in arcs)
    return summary | {
        "files": len(treebank.files),
        "skipped_files": len(treebank.skipped_files),
        "trees": len(sentences),
        "tokens": sum(map(len, sentences)),
        "words": len({word for words in sentences for word in words}),
        "longest": max(map(len, sentences), default=0),
        "malformed": len(treebank.malformed),
        "without_words": len(treebank.entries) - len(sentences) - len(treebank.malformed),
        "left_out": dict(treebank.left_out),
    }
