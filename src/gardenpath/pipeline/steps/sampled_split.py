"""Sample a treebank from a grammar. Each sentence keeps the tree that it was drawn with."""

from pathlib import Path

from gardenpath.grammars.grammar_files import read_grammar
from gardenpath.grammars.sampling import sample
from gardenpath.trees.documents import Split, runs_of, write_split
from gardenpath.trees.scoring.unsupervised import WordFilter

_DOCUMENTS = 50  # the draws are independent, so any grouping will do for intervals


def run(
    output: Path,
    *,
    grammar: str,
    sizes: dict[str, int],
    seed: int,
    max_words: int,
    punctuation: WordFilter | None,
) -> None:
    rules = read_grammar(grammar)
    parts = (sample(rules, sizes[part], f"{part} {seed}", max_words) for part in Split._fields)
    split = Split(*(runs_of(list(trees), _DOCUMENTS) for trees in parts))
    write_split(output, split, punctuation or "none")
