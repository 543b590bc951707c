"""The grammar behind a config's `file` entry."""

from gardenpath.config.schema import GrammarEntry
from gardenpath.errors import InputError
from gardenpath.grammars.files.file_kinds import is_treebank
from gardenpath.grammars.files.grammar_files import read_grammar
from gardenpath.grammars.induction import induce
from gardenpath.grammars.pcfg import Grammar
from gardenpath.treebanks.bracket_files import read_treebank


def entry_grammar(entry: GrammarEntry) -> Grammar:
    """A treebank stands for the grammar that `induce` makes of it."""
    assert entry.file
    if not entry.notation and is_treebank(entry.file):
        options = entry.model_dump(include={"glob", "leaves", "skip_malformed"})
        return induce(read_treebank(entry.file, **options))
    grammar = read_grammar(entry.file, entry.notation, entry.start)
    if not grammar.useful:
        raise InputError(f"no derivation from {grammar.start} ever ends", entry.file)
    return grammar
