"""The commands `predict` and `export`: what a trained model writes."""

import json
from itertools import pairwise
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from gardenpath.api.inputs.file_options import SentenceOptions
from gardenpath.api.inputs.sentence_files import Given, file_of, read_sentences, without_comments
from gardenpath.api.inputs.sentences import UnknownWords
from gardenpath.api.models.trained import MODEL_FILES, load_model
from gardenpath.grammars.files.grammar_files import write_grammar
from gardenpath.models.spec import Readout, check_beam
from gardenpath.parsing.kinds import Decoder
from gardenpath.scoring.evalb import Evalb
from gardenpath.support.activity import activity, activity_with_bar
from gardenpath.support.errors import InputError, LimitError
from gardenpath.support.files import PathName, write_text
from gardenpath.support.overwriting import check_outputs
from gardenpath.support.sentence_lines import sentence_text
from gardenpath.support.user_text import composed
from gardenpath.treebanks.conll_output import new_sentence, with_tree
from gardenpath.treebanks.typed_forms import Form, typed_forms
from gardenpath.trees.dependencies import DependencyTree
from gardenpath.trees.transforms import UNLABELLED
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import tags, with_tags

if TYPE_CHECKING:
    from gardenpath.models.neural_parser import NeuralParser

Record = dict[str, Any]


class Predicted(NamedTuple):
    text: str  # an entry for each sentence: in brackets, CoNLL or JSON
    too_long: list[LimitError]
    unknown: UnknownWords


def predict_file(
    model: PathName,
    sentences: PathName,
    output: PathName | None,
    *,
    as_json: bool,
    builder: Decoder | None,
    beam: int | None,
    layer: int | None,
    logprob: bool,
    surprisal: bool,
    incremental: bool,
    code: PathName | None,
    device: str,
    **reading: Unpack[SentenceOptions],
) -> Predicted:
    """Parse a file's sentences, and write the text to any `output`. The rest says how to read."""
    readout = Readout(builder=builder, beam=beam, layer=layer)  # type: ignore[arg-type]
    check_beam(readout.beam)
    check_outputs([output], [file_of(sentences)])
    parser = _parser_in(model, output, code, device)
    if incremental:
        parser.lookahead_of_steps(readout)  # so that it refuses before any reading
    has_arcs = parser.spec.kind.builds_dependencies
    given = read_sentences(sentences, reading)
    if has_arcs and not as_json:
        _require_one_layout(given)
    else:  # only a copy of the columns has a place for lone comments
        given = without_comments(given)
    if has_arcs:
        given = [_as_typed(sentence, parser) for sentence in given]
    parsable, too_long, unknown = {}, [], UnknownWords()
    for index, (file, line, words, *_) in enumerate(given):
        unknown.add(words, parser.unknown_words(words))
        if len(words) > parser.max_words:
            cause = f"has {len(words)} words, and this model takes at most {parser.max_words}"
            too_long.append(LimitError(cause, file, line))
        elif words:
            parsable[index] = words
    with activity_with_bar(f"parsing {len(parsable):,} sentences"):
        analyses = _analyses(
            parser, list(parsable.values()), readout, logprob, surprisal, incremental
        )
    by_index = dict(zip(parsable, analyses, strict=True))
    entries = []
    for index, sentence in enumerate(given):
        analysis = by_index.get(index, {"tree": None})
        if incremental:
            analysis |= {"words": sentence.words, "steps": analysis.pop("steps", None)}
        entries.append(_entry(sentence, analysis, parser, as_json))
    text = "".join(entries)
    if output:
        write_text(output, text)
    return Predicted(text, too_long, unknown)


def export_grammar(model: PathName, output: PathName, code: PathName | None) -> Record:
    """Write a neural PCFG as a grammar file. It returns what `--json` prints."""
    parser = _parser_in(model, output, code, "cpu")
    with activity(f"writing {output}"):
        grammar = parser.grammar()
        write_grammar(output, grammar)
    return {"file": str(output), "rules": len(grammar.rules)}


def _parser_in(
    folder: PathName, output: PathName | None, code: PathName | None, device: str
) -> "NeuralParser":
    """Load the model, unless the output would replace a part of it."""
    parts = [Path(folder, name) for name in MODEL_FILES]
    check_outputs([output], [*parts, *(Path(code).rglob("*.py") if code else ())])
    parser = load_model(folder, code=code, device=device, progress=True).parser
    if parser.spec.encoder.name == "pretrained":  # its weights may be in a folder of the user's
        check_outputs([output], [parser.spec.encoder.settings.get("model")])
    return parser


def _entry(given: Given, analysis: Record, parser: "NeuralParser", as_json: bool) -> str:
    tree, has_arcs = analysis["tree"], parser.spec.kind.builds_dependencies
    if tree and not has_arcs and given.tags is not None:
        tree = _for_scoring(tree, given.tags, parser.network.supervised)
    if not as_json:
        return _conll_entry(given, tree) if has_arcs else _bracket_entry(tree, analysis)
    record: Record = {"line": given.line, "sentence": sentence_text(given.words), **analysis}
    record["tree"] = tree and str(tree)
    if has_arcs:
        record |= {"heads": tree and tree.heads, "labels": tree and tree.labels}
    return json.dumps(record, ensure_ascii=False) + "\n"


def _bracket_entry(tree: Tree | None, analysis: Record) -> str:
    """A line of a treebank file: what is not a tree is a comment."""

    def shown(value: Any) -> str:
        if isinstance(value, list):
            return " ".join(map(shown, value))
        return "none" if value is None else f"{value:.4f}"

    facts = ", ".join(f"{key} {shown(value)}" for key, value in analysis.items() if key != "tree")
    return f"{tree or '()'}  # {facts}\n" if facts else f"{tree or '()'}\n"


def _conll_entry(given: Given, tree: DependencyTree | None) -> str:
    if given.conll:
        return with_tree(given.conll, tree)
    if not given.words:
        return ""  # CoNLL-U has no empty sentence; the others' numbers show the gap
    return with_tree(new_sentence([Form(word, True) for word in given.words], given.line), tree)


def _for_scoring(tree: Tree, gold_tags: list[str], has_learned_tags: bool) -> Tree:
    """The tree with a preterminal wherever the gold one has one: the model's own tag, or X.

    A tag that is wrong about punctuation becomes X too, or EVALB would leave out the sentence.
    """
    punctuation = Evalb().deleted | {"PU"}  # in the Penn Treebank and in Keyaki

    def shown(tag: str, gold: str) -> str:
        if not gold:
            return ""
        agrees = (tag in punctuation) == (gold in punctuation)
        return tag if tag and has_learned_tags and agrees else UNLABELLED

    return with_tags(tree, map(shown, tags(tree), gold_tags))


def _require_one_layout(sentences: list[Given]) -> None:
    for before, given in pairwise(sentences):
        if before.conll and given.conll and before.file != given.file:
            layouts = before.conll.layout, given.conll.layout
            if len(layouts[0].columns) != len(layouts[1].columns):
                cause = f"is in {layouts[1].name}, but {before.file} is in {layouts[0].name}"
                raise InputError(f"{cause}; --glob chooses files of one layout", given.file)


def _as_typed(given: Given, parser: "NeuralParser") -> Given:
    """Raw text in CoNLL-U, where words are spelt as typed and not as in the Penn Treebank.

    The model sees the Penn spelling only if it knows that.
    """
    forms = None if given.raw is None else typed_forms(given.words, composed(given.raw))
    if not forms:
        return given
    unknown = parser.unknown_words(given.words)
    pairs = zip(given.words, forms, strict=True)
    words = [form.text if word in unknown else word for word, form in pairs]
    return given._replace(words=words, conll=new_sentence(forms, given.line))


def _analyses(
    parser: "NeuralParser",
    sentences: list[list[str]],
    readout: Readout,
    logprob: bool,
    surprisal: bool,
    incremental: bool,
) -> list[Record]:
    def finite(value: float) -> float | None:
        return value if isfinite(value) else None

    columns: dict[str, list[Any]] = {}
    if surprisal:
        columns["surprisal"] = [list(map(finite, r)) for r in parser.surprisals(sentences, readout)]
    if logprob:
        columns["logprob"] = list(map(finite, parser.log_probability(sentences, readout)))
    if incremental:
        parses = parser.steps(sentences, readout)
        trees = [tree for tree, _ in parses]
        columns["steps"] = [steps.as_dict()["steps"] for _, steps in parses]
    else:
        trees = parser.trees(sentences, readout)
    columns = {"tree": trees} | columns
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
