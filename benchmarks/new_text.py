"""How grammars from the Penn sample's training documents parse its held-out sentences.

The orders of markovisation are chosen on the validation documents. Only the best is tested.
"""

from harness import data_folder

import gardenpath as gp
from gardenpath.treebanks.documents import trees_of
from gardenpath.treebanks.splitting import split_files

MAX_WORDS = 40
ORDERS = [(None, 1), (1, 2), (2, 2)]  # horizontal and vertical


def measure(grammar: gp.Grammar, trees: list[gp.Tree], name: str) -> float:
    """EVALB's labelled F1. A sentence without a parse counts as one flat phrase.

    EVALB leaves out a sentence whose punctuation is tagged otherwise than in the gold tree.
    """
    gold = [tree for tree in trees if len(tree.words()) <= MAX_WORDS]
    parses = [analysis.tree for analysis in gp.parse(grammar, [tree.words() for tree in gold])]
    parsed = sum(parse is not None for parse in parses) / len(gold)
    flat = (gp.Tree("X", [gp.Tree("X", [word]) for word in tree.words()]) for tree in gold)
    predicted = [parse or fallback for parse, fallback in zip(parses, flat, strict=True)]
    scores = gp.score(gold, predicted, gp.Evalb())
    facts = f"parses {parsed:.1%} of {len(gold)}; F1 {scores.f1:.1f} on {scores.sentences}"
    print(f"{name}: {facts}", flush=True)
    return scores.f1


def main() -> None:
    file = str(data_folder() / "data/nltk_data/corpora/treebank.zip")
    split = split_files(file, source="penn-sample", validation=0.06, test=0.14, seed=0, split=None)
    train, validation, test = map(trees_of, split)
    grammars = {
        (horizontal, vertical): gp.induce(
            train, unknown=True, horizontal=horizontal, vertical=vertical
        )
        for horizontal, vertical in ORDERS
    }
    best = max(ORDERS, key=lambda o: measure(grammars[o], validation, f"validation, orders {o}"))
    measure(grammars[best], test, f"test, orders {best}")


if __name__ == "__main__":
    main()
