"""Prefix probabilities and the analyses of a prefix, against references and brute force."""

import json
from collections import Counter
from math import exp, log

import pytest
from scipy.stats import chisquare
from support import REFERENCE, cyclic_grammar, finite_grammar, parses_by_sentence

import gardenpath as gp
from gardenpath.grammars.prefixes.analyses import truncated

HORSE = gp.Grammar.from_string(
    """S -> NP VP [1]
    NP -> 'the' N [0.9] | NP Reduced [0.1]
    N -> 'horse' [0.5] | 'barn' [0.5]
    Reduced -> Participle PP [1]
    Participle -> 'raced' [1]
    VP -> V [0.5] | V PP [0.5]
    V -> 'raced' [0.5] | 'fell' [0.5]
    PP -> 'past' NP [1]"""
)


def matches(grammar, cases):
    results = gp.surprisal(grammar, [case["sentence"] for case in cases])
    for case, result in zip(cases, results, strict=True):
        expected = [*case["prefix_logprobs"], case["sentence_logprob"]]
        assert [*result.prefix_logprobs, result.logprob] == pytest.approx(expected, abs=1e-9)


def test_the_small_reference_is_matched():
    cases = list(map(json.loads, (REFERENCE / "prefix_small_grammars.jsonl").open()))
    assert len(cases) > 15
    for rules in dict.fromkeys(case["grammar"] for case in cases):
        matches(gp.Grammar.from_string(rules), [c for c in cases if c["grammar"] == rules])


@pytest.mark.filterwarnings("ignore::gardenpath.InputWarning")
def test_the_penn_reference_is_matched(shared):
    cases = list(map(json.loads, (shared / "reference/prefix_ptb_sample.jsonl").open()))
    assert cases
    matches(gp.induce(gp.read_treebank(shared / "data/nltk_data/corpora/treebank.zip")), cases)


def test_surprisal_is_conditioned_on_ending_and_the_prefix_is_not():
    grammar = gp.Grammar.from_string("S -> S S [0.6] | 'a' [0.4]")  # it ends 2 times in 3
    [nats], [bits] = (gp.surprisal(grammar, ["a"], bits=bits) for bits in (False, True))
    assert [*nats.prefix_logprobs, nats.logprob] == pytest.approx([log(2 / 3), log(0.4)])
    assert nats.surprisal == pytest.approx([0, -log(0.6)])
    assert bits.surprisal == pytest.approx([0, -log(0.6, 2)])
    assert bits.prefix_logprobs == nats.prefix_logprobs


def test_a_long_sentence_does_not_underflow():
    grammar = gp.Grammar.from_string("S -> S 'a' [0.001] | 'b' [0.999]")
    [result] = gp.surprisal(grammar, [["b", *"a" * 199]])
    assert result.prefix_logprobs == pytest.approx([n * log(0.001) for n in range(200)])


@pytest.mark.parametrize(
    ("sentence", "error"),
    [
        ("the horse the barn", 'word 3, "the", has probability 0'),
        ("the cow fell", 'word 2, "cow", has probability 0'),
        ("the horse", "the end has probability 0 here"),
    ],
)
def test_what_has_probability_0_is_named(sentence, error):
    [result] = gp.surprisal(HORSE, [sentence], explain=True)
    assert (result.error, result.logprob, result.surprisal[-1]) == (error, None, None)
    assert result.explanation.parse is result.explanation.least_beam is None
    assert result.explanation.moments[0].likeliest[0].share == pytest.approx(0.9)


@pytest.mark.parametrize("seed", range(15))
def test_the_next_words_sum_to_1_and_are_the_ratios_of_prefixes(seed):
    prefix = gp.Prefix(cyclic_grammar(seed))
    for _ in range(4):
        following = prefix.next_words()
        assert sum(following.values()) == pytest.approx(1)
        longer = {word: prefix.extend(word) for word in following if word}
        for word, other in longer.items():
            assert exp(other.logprob - prefix.logprob) == pytest.approx(following[word])
        prefix = next(iter(longer.values()), prefix)


@pytest.mark.parametrize("seed", [1, 5])
def test_continuations_are_drawn_by_their_probability(seed):
    grammar = cyclic_grammar(seed)
    prefix = gp.Prefix(
        grammar, max((gp.Prefix(grammar).sample(n, 6) for n in range(9)), key=len)[:2]
    )
    draws = Counter(prefix.sample(number, max_words=4) for number in range(500))
    weights = [exp(result.logprob) for result in gp.surprisal(grammar, draws)]
    assert len(draws) > 1 and all(words[:2] == prefix.words for words in draws)
    expected = [500 * weight / sum(weights) for weight in weights]
    assert chisquare(list(draws.values()), expected).pvalue > 1e-3


def test_an_impossible_prefix_cannot_go_on():
    prefix = gp.Prefix(HORSE, "the the")
    assert prefix.logprob == float("-inf")
    with pytest.raises(gp.InputError, match='word 2, "the"'):
        prefix.sample()


def test_the_horse_that_was_raced():
    [result] = gp.surprisal(HORSE, ["the horse raced past the barn fell"], explain=True)
    found = result.explanation
    # At "raced": a main verb has 0.9 * 0.5, and a participle under any number of relatives 0.1.
    assert found.moments[2].winner.share == pytest.approx(0.09 / 0.55)
    assert str(found.moments[2].rival.tree) == "(S (NP the (N horse)) (VP (V raced)))"
    assert [moment.rank for moment in found.moments] == [2, 2, 2, 2, 2, 2, 1]
    # The first word is already under two noun phrases, which only the seventh shows.
    assert (found.least_lookahead, found.least_beam) == (6, 2)
    assert max(result.surprisal) == result.surprisal[6]


@pytest.mark.parametrize("seed", range(25))
def test_analyses_are_the_beginnings_of_all_parses(seed):
    grammar = finite_grammar(seed)
    table = parses_by_sentence(grammar)
    for result in gp.surprisal(grammar, sorted(table, key=len)[-3:], explain=True, top=10**4):
        found, words = result.explanation, result.words
        assert table[words][found.parse] == max(table[words].values())
        tops = []
        for length, moment in enumerate(found.moments, 1):
            weights = Counter()
            for other in (other for other in table if other[:length] == words[:length]):
                for tree, probability in table[other].items():
                    weights[truncated(tree, length)] += probability
            shares = {tree: float(weight / weights.total()) for tree, weight in weights.items()}
            assert dict(moment.likeliest) == pytest.approx(shares)
            own = weights[moment.winner.tree]
            assert moment.winner.share == pytest.approx(shares[truncated(found.parse, length)])
            assert moment.rank == 1 + sum(weight > own for weight in weights.values())
            tops.append(moment.winner.tree if moment.rank == 1 else moment.likeliest[0].tree)

        def survives(ahead, tops=tops, parse=found.parse):
            commitments = enumerate(tops[ahead:], 1)
            return all(truncated(top, t) == truncated(parse, t) for t, top in commitments)

        assert found.least_lookahead == next(filter(survives, range(len(words) + 1)))
