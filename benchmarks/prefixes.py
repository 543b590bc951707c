"""All prefixes of a sentence, beside our inside pass and genlm-grammar, on the Penn grammar."""

import json
from functools import partial

from genlm.grammar import CFG, Float
from genlm.grammar.parse.earley import Earley
from harness import data_folder, seconds

import gardenpath as gp
from gardenpath.grammars.prefixes.prefix import PrefixParser

REPEATS = 51


def genlm_parser(grammar: gp.Grammar) -> Earley:
    """It is given the grammar binarised to the right, as its own way takes far longer."""
    cfg, rests = CFG(Float, grammar.start, {f"'{word}" for word in grammar.words}), set()
    for lhs, rhs, probability in grammar.rules:
        head, weight = lhs, float(probability)
        body = [f"'{symbol.text}" if isinstance(symbol, gp.Word) else symbol for symbol in rhs]
        while len(body) > 2:
            rest = " ".join(body[1:])
            cfg.add(weight, head, body[0], rest)
            if rest in rests:
                break
            rests.add(rest)
            head, weight, body = rest, 1.0, body[1:]
        else:
            cfg.add(weight, head, *body)
    return Earley(cfg.prefix_grammar)


def genlm_prefixes(parser: Earley, words: list[str]) -> list[float]:
    parser.clear_cache()
    quoted = tuple(f"'{word}" for word in words)
    return [parser(quoted[: end + 1]) for end in range(len(words))]


def our_prefixes(parser: PrefixParser, words: list[str]) -> list[float]:
    parser.read([])  # or it would keep the chart
    return parser.read(words)


def main() -> None:
    folder = data_folder()
    grammar = gp.induce(gp.read_treebank(folder / "data/nltk_data/corpora/treebank.zip"))
    cases = list(map(json.loads, (folder / "reference/prefix_ptb_sample.jsonl").open()))
    ours, chart, theirs = PrefixParser(grammar), gp.ChartParser(grammar), genlm_parser(grammar)
    print("words  prefixes ms  inside ms  ratio  genlm s  ratio")
    for case in cases:
        words = case["sentence"].split()
        assert abs(our_prefixes(ours, words)[-2] - case["prefix_logprobs"][-1]) < 1e-9
        fast = seconds(partial(our_prefixes, ours, words), REPEATS)
        inside = seconds(lambda words=words: chart(words).inside(), REPEATS)
        slow = seconds(partial(genlm_prefixes, theirs, words))
        print(
            f"{len(words):5} {1000 * fast:12.2f} {1000 * inside:10.2f} {fast / inside:6.1f}"
            f" {slow:8.2f} {slow / fast:6,.0f}"
        )


if __name__ == "__main__":
    main()
