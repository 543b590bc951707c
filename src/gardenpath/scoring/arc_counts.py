"""A dependency parser's right heads and arcs in each test document."""

from collections.abc import Sequence

from gardenpath.scoring import statistics
from gardenpath.scoring.attachment import compare
from gardenpath.scoring.document_counts import DocumentCounts
from gardenpath.treebanks.documents import Document, trees_of
from gardenpath.trees.dependencies import DependencyTree
from gardenpath.trees.tree import Tree


class ArcCounter:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents, self.gold = documents, trees_of(documents)

    def __call__(self, predicted: Sequence[Tree], labelled: bool) -> DocumentCounts:
        counts: DocumentCounts = {"heads": [], "arcs": []} if labelled else {"heads": []}
        parses = iter(predicted)
        for document in self.documents:
            comparisons = []
            for gold, parse in zip(document, parses, strict=False):
                assert isinstance(gold, DependencyTree) and isinstance(parse, DependencyTree)
                comparisons.append(compare(gold, parse))
            for part, rows in counts.items():
                rows.append(statistics.table([c[part] for c in comparisons]).sum(0).tolist())
        return counts
