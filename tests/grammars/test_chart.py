import math
import operator
from fractions import Fraction
from functools import cache
from itertools import islice, product

import pytest
from support import cyclic_grammar, finite_grammar, likeliest, parses_by_sentence

from gardenpath import ChartParser, Grammar, LimitError, Rule, Tree, Word, likeliest_trees, parse
from gardenpath.trees.forest import some_trees

SENTENCES = [words for length in range(4) for words in product("ab", repeat=length)]


def by_depth(grammar, words, add, weight=float):
    """A function of depth: the total over all parses no deeper, by trying every rule and split."""

    @cache
    def sequence(rhs, start, end, depth):
        if not rhs:
            return int(start == end)
        total = 0
        for split in range(start, end + 1):
            if isinstance(rhs[0], Word):
                first = int(words[start:split] == (rhs[0].text,))
            else:
                first = symbol(rhs[0], start, split, depth)
            if first:
                total = add(total, first * sequence(rhs[1:], split, end, depth))
        return total

    @cache
    def symbol(name, start, end, depth):
        total = 0
        for rule in grammar.expansions.get(name, []) if depth else []:
            total = add(total, weight(rule.probability) * sequence(rule.rhs, start, end, depth - 1))
        return total

    return lambda depth: symbol(grammar.start, 0, len(words), depth)


def probability(grammar, tree):
    weights = {(rule.lhs, rule.rhs): rule.probability for rule in grammar.rules}
    return math.prod(
        weights[
            node.label, tuple(Word(c) if isinstance(c, str) else c.label for c in node.children)
        ]
        for node in tree.walk()
        if isinstance(node, Tree)
    )


@pytest.mark.parametrize("seed", range(40))
def test_acyclic_grammars_match_a_list_of_all_derivations(seed):
    grammar = finite_grammar(seed)
    parser, table = ChartParser(grammar), parses_by_sentence(grammar)
    for words, parses in table.items():
        chart, tied = parser(words), likeliest(parses)
        best, ranked = chart.best(), list(chart.parses())
        assert best.tree in tied
        assert best.tied == (len(tied) > 1)
        assert set(some_trees(chart.most_likely(), 9999)) == tied
        assert chart.inside() == pytest.approx(math.log(sum(parses.values())), abs=1e-12)
        assert chart.count() == len(parses) == len(ranked)
        assert dict(ranked) == pytest.approx({t: math.log(p) for t, p in parses.items()})
        assert [parses[tree] for tree, _ in ranked] == sorted(parses.values(), reverse=True)
    everything = {tree: p for parses in table.values() for tree, p in parses.items()}
    order = [everything[tree] for tree, _ in likeliest_trees(grammar)]
    assert order == sorted(everything.values(), reverse=True)


@pytest.mark.parametrize("seed", range(40))
def test_cycles_and_empty_rules_match_brute_force(seed):
    grammar = cyclic_grammar(seed)
    parser = ChartParser(grammar)
    for words in SENTENCES:
        chart = parser(words)
        best = by_depth(grammar, words, max, Fraction)(16)
        if not best:
            assert (chart.best(), chart.inside(), chart.count()) == (None, None, 0)
            continue
        assert chart.best().tree.words() == words
        assert probability(grammar, chart.best().tree) == best
        assert chart.best().logprob == pytest.approx(math.log(best), abs=1e-12)
        inside = by_depth(grammar, words, operator.add)
        assert chart.inside() == pytest.approx(math.log(inside(90)), abs=1e-9)
        count = by_depth(grammar, words, lambda a, b: min(a + b, 10**9), lambda _: 1)
        assert chart.count() == (count(16) if count(16) == count(22) < 10**9 else "infinite")
        ranked = [tree for tree, _ in islice(chart.parses(), 12)]
        weights = [probability(grammar, tree) for tree in ranked]
        assert len(set(ranked)) == min(12, count(60))
        assert weights == sorted(weights, reverse=True)
        assert chart.best().tied == (weights[1:2] == [best])


def test_a_difference_too_small_for_floats_is_no_tie():
    tiny = Fraction(1, 10**30)
    for winner, loser in "AB", "BA":
        rules = [Rule("S", (name,), 1 + tiny * (name == winner)) for name in "AB"]
        grammar = Grammar("S", [*rules, Rule(winner, (Word("a"),)), Rule(loser, (Word("a"),))])
        best = ChartParser(grammar)("a").best()
        assert (str(best.tree), best.tied) == (f"(S ({winner} a))", False)


def test_a_cycle_of_weight_almost_one_is_summed_exactly():
    grammar = Grammar.from_string("S -> S [0.999999999999999999999] | 'a' [1e-21]")
    chart = ChartParser(grammar)("a")
    assert chart.inside() == pytest.approx(0, abs=1e-9)
    assert str(chart.best().tree) == str(next(chart.parses())[0]) == "(S a)"


def test_500_words_with_every_tree_tied():
    chart = ChartParser(Grammar.from_string("S -> S S [0.01] | 'a' [0.01] | 'b' [0.98]"))(
        "a " * 500
    )
    best, catalan = chart.best(), math.comb(998, 499) // 500
    assert best.tied
    assert best.logprob == pytest.approx(999 * math.log(0.01))
    assert chart.inside() == pytest.approx(best.logprob + math.log(catalan))


def test_a_likely_dead_end_does_not_underflow_the_only_parse():
    grammar = Grammar.from_string(
        "S -> A 'x' [0.5] | B 'y' [0.5]\nA -> 'a' A [0.9] | [0.1]\nB -> 'a' B [0.001] | [0.999]"
    )
    expected = math.log(0.5 * 0.999) + 499 * math.log(0.001)
    assert ChartParser(grammar)("a " * 499 + "y").inside() == pytest.approx(expected)


def test_counts_are_big_integers():
    chart = ChartParser(Grammar.from_string("S -> S S | a"))("a " * 60)
    assert chart.count() == math.comb(118, 59) // 60


def test_a_unary_chain_of_5000_symbols():
    rules = [Rule(f"N{i}", (f"N{i + 1}",)) for i in range(5000)] + [Rule("N5000", (Word("a"),))]
    [analysis] = parse(Grammar("N0", rules), ["a"], count=True, top=2)
    assert (len(analysis.tree.spans()), analysis.parses, len(analysis.top)) == (5001, 1, 1)


def test_limits_are_checked_before_allocating():
    grammar = Grammar.from_string("S -> S S | a")
    with pytest.raises(LimitError, match="over the limit of 2000"):
        ChartParser(grammar)(["a"] * 10**6)
    with pytest.raises(LimitError, match="could take 23 MB"):
        ChartParser(grammar, max_chart_bytes=2**20)(["a"] * 1000)


def test_threads_keep_the_order_and_go_on_after_failures():
    sentences = ["a " * (n % 9) + "b" * (n % 5 == 0) for n in range(100)]
    grammar = Grammar.from_string("S -> S S | a")
    analyses = list(parse(grammar, sentences, cores=3))
    assert analyses == list(parse(grammar, sentences, cores=1))
    assert [a.error for a in analyses[8:11]] == [None, "no parse", "unknown word: b"]
