"""The least width of a beam that keeps a given tree to the end of its sentence."""

from gardenpath.grammars.prefixes.beam import BeamParser
from gardenpath.grammars.prefixes.prefix import PrefixParser
from gardenpath.trees.tree import Tree


class Beams:
    def __init__(self, parser: PrefixParser, widths: list[int]) -> None:
        self._parser = parser
        self._beams = [BeamParser(parser.tables, width) for width in sorted(widths)]
        self._spellings = list(parser.tables.chart.word_number)

    def fate(self, tree: Tree) -> dict[str, int | None]:
        """Its length, whether the grammar has it at all, and the first width that keeps it."""
        words = tree.words()
        numbers = self._parser.tables.chart.numbers(words)
        meant = None
        if min(numbers) >= 0:  # or else it has a word that the grammar lacks
            meant = self._parser.readings.whole([self._spellings[n] for n in numbers], tree)
        widths = (beam.width for beam in self._beams if meant and beam.keeps(words, meant))
        return {"words": len(words), "derivable": int(bool(meant)), "width": next(widths, None)}
