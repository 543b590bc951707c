"""The best parse against NLTK's ViterbiParser, with the grammar of the Penn Treebank sample."""

import json
import math
import statistics
from functools import partial

import nltk
from harness import data_folder, seconds

import gardenpath as gp


def main() -> None:
    folder = data_folder()
    grammar = gp.induce(gp.read_treebank(folder / "data/nltk_data/corpora/treebank.zip"))
    cases = json.loads((folder / "reference/ptb_sample_viterbi.json").read_text())["unbinarised"]
    ours, theirs = gp.ChartParser(grammar), nltk.ViterbiParser(gp.to_nltk(grammar), max_time=None)
    ratios = []
    print("words  NLTK s  ours ms    ratio")
    for words in (case["tokens"] for case in cases):
        found: list[nltk.Tree] = []
        slow = seconds(partial(found.extend, map(theirs.parse_one, [words])))
        assert abs(ours(words).best().logprob - math.log(found[0].prob())) < 1e-9
        fast = seconds(lambda words=words: ours(words).best(), repeats=21)
        ratios.append(slow / fast)
        print(f"{len(words):5} {slow:7.2f} {1000 * fast:8.3f} {ratios[-1]:8,.0f}", flush=True)
    print(f"median ratio {statistics.median(ratios):,.0f}, least {min(ratios):,.0f}")


if __name__ == "__main__":
    main()
