"""Follow one sentence word by word, under the grammar of a treebank."""

from pathlib import Path
from typing import Any

from gardenpath.grammars.induction import induce
from gardenpath.grammars.prefixes.following import under_grammar
from gardenpath.grammars.prefixes.prefix import PrefixParser
from gardenpath.pipeline.steps.command import step
from gardenpath.support.csv_files import write_rows
from gardenpath.support.errors import InputError
from gardenpath.support.sentence_lines import sentence_words
from gardenpath.treebanks.documents import all_trees


@step
def run(output: Path, /, split: str, *, sentence: str, **orders: Any) -> None:
    grammar = induce(all_trees(split), unknown=True, **orders)
    result = under_grammar(PrefixParser(grammar), sentence_words(sentence), "bits", top=1)
    if result.error:
        raise InputError(f"garden_path: {result.error}")
    write_rows(output, result.rows())
