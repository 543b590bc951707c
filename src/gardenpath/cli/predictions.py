"""What `predict` reads and writes."""

import json
import sys
from argparse import Namespace
from math import isfinite
from typing import TYPE_CHECKING, Any, NamedTuple

from gardenpath.activity import activity_with_bar, note
from gardenpath.cli import inputs
from gardenpath.cli.output import Record
from gardenpath.errors import InputError, LimitError
from gardenpath.files import write_text
from gardenpath.grammars.files.file_kinds import guess_format, guess_text_format
from gardenpath.text import sentence_text, sentence_words, tokenized
from gardenpath.treebanks.conll import ConllSentence, conll_sentences
from gardenpath.treebanks.sources import is_conll, starts_with_conll, texts
from gardenpath.trees.dependencies import DependencyTree
from gardenpath.trees.transforms import UNLABELLED
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import tags, with_tags

if TYPE_CHECKING:
    from gardenpath.models.neural_parser import NeuralParser


class Given(NamedTuple):
    """A sentence to parse."""

    file: str
    line: int
    words: list[str]
    tags: list[str] | None = None  # if it comes from a bracketed tree
    conll: ConllSentence | None = None


def write_predictions(parser: "NeuralParser", options: Namespace) -> int:
    parser.shows_progress = True
    sentences = _input_sentences(options)
    limit, status = parser.max_words, 0
    parsable, unknown = [], inputs.UnknownWords()
    for index, (file, line, words, *_) in enumerate(sentences):
        unknown.add(words, parser.unknown_words(words))
        if len(words) > limit:
            cause = f"has {len(words)} words, and this model takes at most {limit}"
            note(f"gardenpath: error: {LimitError(cause, file, line)}")
            status = 2
        elif words:
            parsable.append(index)
    with activity_with_bar(f"parsing {len(parsable):,} sentences"):
        analyses = _analyses(parser, [sentences[index].words for index in parsable], options)
    by_index = dict(zip(parsable, analyses, strict=True))
    entry = _conll_entry if parser.spec.kind.builds_dependencies else _bracket_entry
    text = "".join(
        entry(given, by_index.get(index, {"tree": None}), parser, options.json)
        for index, given in enumerate(sentences)
    )
    if options.output:
        write_text(options.output, text)
    else:
        sys.stdout.write(text)
    unknown.report(always=options.tokenize)
    return status


def _json_line(given: Given, record: Record) -> str:
    whole = {"line": given.line, "sentence": sentence_text(given.words)} | record
    return json.dumps(whole, ensure_ascii=False) + "\n"


def _bracket_entry(given: Given, analysis: Record, parser: "NeuralParser", as_json: bool) -> str:
    if (tree := analysis["tree"]) and given.tags is not None:
        tree = _for_scoring(tree, given.tags, parser.network.supervised)
    record = analysis | {"tree": tree and str(tree)}
    return _json_line(given, record) if as_json else _text(record) + "\n"


def _conll_entry(given: Given, analysis: Record, parser: "NeuralParser", as_json: bool) -> str:
    tree: DependencyTree | None = analysis["tree"]
    if as_json:
        columns = {"heads": tree and tree.heads, "labels": tree and tree.labels}
        return _json_line(given, analysis | {"tree": tree and str(tree)} | columns)
    if given.conll:
        return given.conll.text(tree)
    if not given.words:
        return ""  # CoNLL-U has no empty sentence; the others' numbers show the gap
    comments = f"# sent_id = {given.line}\n# text = {sentence_text(given.words)}\n"
    return comments + ConllSentence.of(given.words).text(tree)


def _for_scoring(tree: Tree, gold_tags: list[str], has_learned_tags: bool) -> Tree:
    """The tree with a preterminal wherever the gold one has one: the model's own tag, or X.

    A tag that is wrong about punctuation becomes X too, or EVALB would leave out the sentence.
    """
    from gardenpath.scoring.evalb import Evalb

    punctuation = Evalb().deleted | {"PU"}  # in the Penn Treebank and in Keyaki

    def shown(tag: str, gold: str) -> str:
        if not gold:
            return ""
        agrees = (tag in punctuation) == (gold in punctuation)
        return tag if tag and has_learned_tags and agrees else UNLABELLED

    return with_tags(tree, map(shown, tags(tree), gold_tags))


def _input_sentences(options: Namespace) -> list[Given]:
    from gardenpath.runner.user_data import text_sentences

    path = options.sentences if options.sentences not in (None, "-") else None
    if path and (options.format or guess_format(path, options.encoding)) == "treebank":
        if options.tokenize:
            raise InputError("is a treebank, whose words need no --tokenize", path)
        return _treebank_sentences(path, options)
    text = inputs.text_argument(path, options)
    if not path and (options.format or guess_text_format(text, "stdin")) == "treebank":
        if is_conll("stdin", text):
            return _conll_sentences(text, "stdin")
        raise InputError("looks like trees; name their file, or pass --format text", "stdin")
    sentences = text_sentences(text, tokenized if options.tokenize else sentence_words)
    return [Given(path or "stdin", line, words) for line, words in enumerate(sentences, 1)]


def _treebank_sentences(path: str, options: Namespace) -> list[Given]:
    if options.leaves != "literal" and starts_with_conll(path, options.glob, options.encoding):
        # The official scorer compares spellings, so accents stay as they were typed.
        files = list(texts(path, options.glob, [], options.encoding, composes=False))
        if all(is_conll(*file) for file in files):  # the reader below refuses a mixture
            return [given for name, text in files for given in _conll_sentences(text, name)]
    sentences = []
    for tree, file, line in inputs.treebank_argument(path, options).entries:
        tree = tree or Tree("")
        sentences.append(Given(file, line, list(tree.words()), tags(tree)))
    return sentences


def _conll_sentences(text: str, file: str) -> list[Given]:
    """Their heads are not read, so they need have none."""
    return [Given(file, s.line, s.words, conll=s) for s in conll_sentences(text, file)]


def _analyses(
    parser: "NeuralParser", sentences: list[list[str]], options: Namespace
) -> list[Record]:
    from gardenpath.models.spec import Readout

    def finite(value: float) -> float | None:
        return value if isfinite(value) else None

    readout = Readout(builder=options.builder, beam=options.beam, layer=options.layer)
    columns: dict[str, list[Any]] = {}
    if options.surprisal:
        columns["surprisal"] = [list(map(finite, r)) for r in parser.surprisals(sentences, readout)]
    if options.logprob:
        columns["logprob"] = list(map(finite, parser.log_probability(sentences, readout)))
    columns = {"tree": parser.trees(sentences, readout)} | columns
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _text(record: Record) -> str:
    """A record as a line of a treebank file: what is not a tree is a comment."""

    def shown(value: Any) -> str:
        if isinstance(value, list):
            return " ".join(map(shown, value))
        return "none" if value is None else f"{value:.4f}"

    facts = ", ".join(f"{key} {shown(value)}" for key, value in record.items() if key != "tree")
    tree: str = record["tree"] or "()"
    return f"{tree}  # {facts}" if facts else tree
