"""Reading the Penn Treebank sample, against NLTK's BracketParseCorpusReader."""

import tempfile
import zipfile

import nltk
from harness import data_folder, seconds
from nltk.corpus.reader import BracketParseCorpusReader

import gardenpath as gp


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        with zipfile.ZipFile(data_folder() / "data/nltk_data/corpora/treebank.zip") as archive:
            archive.extractall(scratch)
        nltk.data.path.append(scratch)  # NLTK reads only below its data folders
        folder = f"{scratch}/treebank/combined"

        def theirs() -> list[nltk.Tree]:
            # Iterated, since list() would ask for the length and so read everything twice.
            return list(iter(BracketParseCorpusReader(folder, r".*\.mrg").parsed_sents()))

        assert len(theirs()) == len(gp.read_treebank(folder))
        slow, fast = seconds(theirs, 5), seconds(lambda: gp.read_treebank(folder), 5)
    print(f"NLTK {slow:.2f} s, ours {fast:.2f} s: {slow / fast:.2f} times as fast")


if __name__ == "__main__":
    main()
