"""The neural and the compound PCFG, against enumeration, the exact chart and their equations."""

from collections import Counter
from fractions import Fraction
from itertools import islice, product
from math import inf, log

import pytest
import torch

from gardenpath.claims.cases import g_language
from gardenpath.errors import InputError, LimitError
from gardenpath.grammars.chart import ChartParser
from gardenpath.grammars.grammar_files import read_grammar, write_grammar
from gardenpath.grammars.pcfg import Grammar, Rule, Word
from gardenpath.models.interface import Budget
from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.pcfg.batches import curriculum
from gardenpath.models.pcfg.decoding import minimum_risk, viterbi
from gardenpath.models.pcfg.inside import inside, span_marginals
from gardenpath.models.pcfg.scaled_chart import UnderflowError, scaled_inside
from gardenpath.models.pcfg.scores import Scores
from gardenpath.models.spec import ModelSpec, Readout
from gardenpath.models.training import train
from gardenpath.parsing.context import FULL
from gardenpath.trees.corpus import Corpus, Sentence
from gardenpath.trees.transforms import all_binary_shapes, binary_shape
from gardenpath.trees.tree import Tree

NEURAL = {"name": "neural-pcfg", "nonterminals": 2, "preterminals": 3, "size": 5}
COMPOUND = NEURAL | {"name": "compound-pcfg", "latent": 2, "embedding": 3, "hidden": 4}


def untrained(head, words="ab"):
    torch.manual_seed(0)
    parser = NeuralParser(ModelSpec(head=head, parser="chart"), FULL, list(words), [])
    parser.network.double().eval()
    return parser


def sentence(words, weight=1):
    return Sentence(tuple(words), Fraction(weight), Tree("S", [Tree("P", [w]) for w in words]))


def random_scores(seed, grammars, batch, length, zeros=0.0):
    """Two nonterminals and three preterminals; `zeros` is the share of rules left out."""
    torch.manual_seed(seed)
    shapes = (grammars, 2), (grammars, 2, 5, 5), (batch, length, 3)
    roots, *rest = (-4 * torch.rand(shape, dtype=torch.float64) for shape in shapes)
    return Scores(roots, *(p.masked_fill(torch.rand(p.shape) < zeros, -inf) for p in rest))


def derivations(scores):
    """Every tree of one sentence, with the places in `scores` of the rules that it uses."""
    roots, binary, words = (part[0].tolist() for part in scores)
    size = len(roots)

    def over(start, end):
        if end == start + 1:
            return [
                (size + t, Tree(f"T{t}", [str(start)]), score, [(2, start, t)])
                for t, score in enumerate(words[start])
            ]
        return [
            (a, Tree(f"N{a}", [x, y]), binary[a][b][c] + p + q, [(1, a, b, c), *u, *v])
            for split in range(start + 1, end)
            for (b, x, p, u), (c, y, q, v) in product(over(start, split), over(split, end))
            for a in range(size)
        ]

    found = over(0, len(words))
    return [(Tree("ROOT", [t]), p + roots[a], [(0, a), *used]) for a, t, p, used in found]


def with_gradients(scores):
    leaves = Scores(*(part.clone().requires_grad_() for part in scores))
    total = inside(leaves)
    return total.detach(), Scores(*torch.autograd.grad(total.sum(), leaves))


def plain_inside(roots, binary, words):
    """In probabilities, for one sentence: (A,), (A, B, C) and (position, T)."""
    size, chart = len(roots), {}
    for start, emitted in enumerate(words):
        chart[start, start + 1] = torch.cat([torch.zeros(size), emitted])
    for width in range(2, len(words) + 1):
        for start in range(len(words) - width + 1):
            end = start + width
            total = sum(
                torch.einsum("abc,b,c->a", binary, chart[start, split], chart[split, end])
                for split in range(start + 1, end)
            )
            chart[start, end] = torch.cat([total, torch.zeros(len(words[0]))])
    return roots @ chart[0, len(words)][:size]


@pytest.mark.parametrize(("length", "zeros"), [(2, 0), (3, 0), (4, 0), (3, 0.3), (4, 0.3)])
def test_inside_its_gradient_and_viterbi_agree_with_enumeration(length, zeros):
    scores = random_scores(0, 1, 1, length, zeros)
    trees, weights, rules = zip(*derivations(scores), strict=True)
    weights = torch.tensor(weights, dtype=torch.float64)
    uses = Counter()
    for share, used in zip(weights.softmax(0).tolist(), rules, strict=True):
        for place in used:
            uses[place] += share
    counts = [torch.zeros_like(part) for part in scores]
    for (part, *place), count in uses.items():
        counts[part][0, *place] = count
    total, gradients = with_gradients(scores)
    assert total.isfinite()
    torch.testing.assert_close([total[0], *gradients], [weights.logsumexp(0), *counts])
    assert viterbi(scores, list(map(str, range(length)))) == trees[weights.argmax()]


@pytest.mark.parametrize("grammars", [1, 3])
@pytest.mark.parametrize("zeros", [0, 0.25])
def test_a_batch_agrees_with_the_plain_recursion(grammars, zeros):
    scores = Scores(*(part.requires_grad_() for part in random_scores(1, grammars, 3, 7, zeros)))
    roots, binary, words = (part.exp().expand(3, *part.shape[1:]) for part in scores)
    plain = torch.stack(list(map(plain_inside, roots, binary, words)))
    found, weights = inside(scores), torch.tensor([1, -2, 0.5]).double()
    possible = plain > 0
    assert possible.any()
    torch.testing.assert_close(found, plain.log())
    gradients = torch.autograd.grad(found[possible] @ weights[possible], scores)
    expected = torch.autograd.grad(plain[possible].log() @ weights[possible], scores)
    torch.testing.assert_close(gradients, expected)


def shape_score(scores, shape):
    """The log of the total, or of the best, of the derivations with this shape."""
    roots, binary, words = (part[0] for part in scores)

    def by(reduce):
        def leaf(word):
            return torch.cat([torch.full((2,), -inf), words[int(word)]])

        def node(_, below):
            terms = binary + below[0][:, None] + below[1]
            return torch.cat([reduce(terms, (1, 2)), torch.full((3,), -inf)])

        return reduce(roots + shape.fold(leaf, node)[:2], 0)

    return torch.stack([by(torch.logsumexp), by(torch.amax)])


@pytest.mark.parametrize(("seed", "zeros"), [(0, 0), (1, 0), (2, 0), (3, 0.3), (5, 0.3)])
def test_both_decoders_find_the_best_of_all_shapes(seed, zeros):
    scores, words = random_scores(seed, 1, 1, 6, zeros), list("012345")
    shapes = list(all_binary_shapes(words))
    totals, bests = torch.stack([shape_score(scores, shape) for shape in shapes]).T
    spans = torch.zeros(len(shapes), 7, 7).double()
    for row, shape in enumerate(shapes):
        for _, start, end in shape.spans():
            spans[row, start, end] = 1
    marginals = torch.einsum("t,tse->se", totals.softmax(0), spans)
    torch.testing.assert_close(span_marginals(scores)[0], marginals)
    safest = shapes[(spans * marginals).sum((1, 2)).argmax()]
    assert binary_shape(minimum_risk(marginals, words)) == safest
    assert binary_shape(viterbi(scores, words)) == shapes[bests.argmax()]


def as_scores(grammar, sentences, dtype):
    """Of a grammar whose rules are A -> B C or T -> word, with no symbol on both sides."""
    lexical = {rule.lhs for rule in grammar.rules if isinstance(rule.rhs[0], Word)}
    symbols = sorted(grammar.expansions, key=lexical.__contains__)
    size = len(symbols) - len(lexical)
    binary = torch.full((1, size, len(symbols), len(symbols)), -inf, dtype=dtype)
    words = torch.full((len(sentences), len(sentences[0]), len(lexical)), -inf, dtype=dtype)
    for lhs, rhs, probability in grammar.rules:
        if lhs in lexical:
            places = torch.tensor([[word == rhs[0].text for word in s] for s in sentences])
            words[places, symbols.index(lhs) - size] = log(probability)
        else:
            binary[0, *map(symbols.index, (lhs, *rhs))] = log(probability)
    roots = torch.tensor([[0 if s == grammar.start else -inf for s in symbols[:size]]], dtype=dtype)
    return Scores(roots, binary, words)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
def test_impossible_strings_beside_those_of_g(dtype):
    language = g_language(3, 2)
    rules = []
    for member in language:
        for node in member.targets.walk():
            if isinstance(node, Tree):
                rhs = (Word(c) if isinstance(c, str) else c.label for c in node.children)
                rules.append(Rule(node.label, tuple(rhs), member.weight))
    grammar = Grammar(language[0].targets.label, rules)
    first = language[0].words
    sentences = [first[::-1], *(member.words for member in language), ("?", *first[1:])]
    scores = as_scores(grammar, sentences, dtype)
    total, gradients = with_gradients(scores)
    exact = [ChartParser(grammar)(words).inside() for words in sentences]
    assert exact == [None, *[pytest.approx(-log(3))] * 3, None]
    assert total.tolist() == pytest.approx([-inf if value is None else value for value in exact])
    assert all(part.isfinite().all() for part in gradients)
    assert gradients.words.sum((1, 2)).tolist() == pytest.approx([0, *[len(first)] * 3, 0])


@pytest.mark.parametrize("rare", [Fraction(1, 10**exponent) for exponent in (1, 3, 30)])
def test_a_parse_far_less_likely_than_its_rivals_does_not_underflow(rare):
    """Likely fills every span, but only Rare leads to the start."""
    grammar = Grammar.from_string(f"""
        Rare -> A Rare [{rare}] | A A [{rare}] | B B [{1 - 2 * rare}]
        Likely -> A Likely [0.5] | A A [0.5]
        A -> 'a' [1]
        B -> 'b' [1]""")
    words = ["a"] * 60
    scores = as_scores(grammar, [words], torch.float32)
    with pytest.raises(UnderflowError):
        scaled_inside(scores, torch.zeros(1, 61, 61))
    total, gradients = with_gradients(scores)
    assert total.item() == pytest.approx(ChartParser(grammar)(words).inside(), rel=1e-5)
    assert gradients.binary.sum().item() == pytest.approx(59, rel=1e-2)


def test_a_long_sentence_keeps_its_precision_on_the_fast_path():
    parser, words = untrained(NEURAL), ["a", "b", "b"] * 40
    [scores] = parser.network.scores([parser.network.encode([words])[:, :-1]])
    single = Scores(*(part.float() for part in scores))
    found = (scaled_inside(single, torch.zeros(1, 121, 121)) + single.roots).logsumexp(1).item()
    assert found < log(torch.finfo().tiny)
    assert found == pytest.approx(ChartParser(parser.network.grammar())(words).inside(), rel=1e-5)


def plain_probability(weights, z, numbers):
    def affine(name, x):
        return weights[f"rules.{name}.weight"] @ x + weights[f"rules.{name}.bias"]

    def f(name, x):
        x = affine(f"{name}.0", x)
        for block in f"{name}.1", f"{name}.2":
            x = x + affine(f"{block}.second", affine(f"{block}.first", x).relu()).relu()
        return affine(f"{name}.3", x)

    def rows(table, network):
        return torch.stack([network(torch.cat([e, z])).softmax(0) for e in weights[table]])

    roots = rows("rules.start", lambda x: f("root", x))[0]
    binary = rows("rules.nonterminals", lambda x: affine("children_of", x)).view(2, 5, 5)
    emissions = rows("rules.preterminals", lambda x: f("emission", x))
    return plain_inside(roots, binary, [emissions[:, number - 1] for number in numbers])


def plain_bound(weights, noise, numbers):
    pooled = []
    for suffix, order in ("l0", numbers), ("l0_reverse", numbers[::-1]):
        names = "weight_ih", "weight_hh", "bias_ih", "bias_hh"
        w, u, b, c = (weights[f"posterior.lstm.{name}_{suffix}"] for name in names)
        states, cell = [torch.zeros(4).double()], 0
        for number in order:
            x = weights["posterior.embedding.weight"][number]
            i, f, g, o = (w @ x + u @ states[-1] + b + c).chunk(4)
            cell = f.sigmoid() * cell + i.sigmoid() * g.tanh()
            states.append(o.sigmoid() * cell.tanh())
        pooled.append(torch.stack(states[1:]).max(0).values)
    output = weights["posterior.output.weight"] @ torch.cat(pooled)
    mean, log_variance = (output + weights["posterior.output.bias"]).chunk(2)
    q = torch.distributions.Normal(mean, log_variance.exp().sqrt())
    divergence = torch.distributions.kl_divergence(q, torch.distributions.Normal(0, 1)).sum()
    draws = [plain_probability(weights, q.mean + q.stddev * e, numbers).log() for e in noise]
    return sum(draws) / len(draws) - divergence


@pytest.mark.parametrize("head", [NEURAL, COMPOUND | {"samples": 2}], ids=lambda h: h["name"])
def test_values_and_gradients_agree_with_the_equations(head):
    network = untrained(head).network
    weights = dict(network.named_parameters())
    sentences = [sentence(words) for words in ("abbab", "ba", "a", "b?aab", "")]
    plain = torch.zeros(5).double()
    for row in 0, 1, 3:
        numbers = network.task.vocabulary.numbers(sentences[row].words)
        if head is NEURAL:
            plain[row] = plain_probability(weights, torch.zeros(0), numbers).log()
        else:
            plain[row] = plain_bound(weights, network.noise(torch.tensor([numbers]))[:, 0], numbers)
    found = network.log_likelihood(network.prepare(sentences))
    torch.testing.assert_close(found, plain)
    gradients = (torch.autograd.grad(x.sum(), list(weights.values())) for x in (found, plain))
    torch.testing.assert_close(*gradients)


@pytest.mark.parametrize("head", [NEURAL, COMPOUND | {"samples": 8}], ids=lambda h: h["name"])
@torch.no_grad()
def test_probabilities_sum_to_nearly_one_if_derivations_end_soon(head):
    parser = untrained(head, "a")
    parser.network.rules.children_of.bias.view(5, 5)[2:, 2:] += 4
    for name, weights in parser.network.named_parameters():
        if name.startswith("posterior.output"):
            weights *= 0.1
        elif name in ("rules.children_of.weight", "rules.emission.0.weight"):
            weights[:, 5:] *= 0.1  # z says little, so the bound is close
    language = [words for n in range(6) for words in product("a?", repeat=n)]
    found = parser.log_probability(language)
    assert found[:3] == [-inf] * 3
    least, most = (0.999, 1) if head is NEURAL else (0.95, 1)
    assert least < torch.tensor(found, dtype=torch.float64).exp().sum() <= most


def test_the_bound_is_repeatable_in_any_batch_and_parsing_takes_no_sample():
    parser, sentences = untrained(COMPOUND), list(product("ab", repeat=5))
    state = torch.get_rng_state()
    together, trees = parser.log_probability(sentences), parser.trees(sentences)
    assert torch.equal(state, torch.get_rng_state())
    assert parser.log_probability(sentences[::-3]) == pytest.approx(together[::-3], abs=1e-12)
    network = parser.network.train()
    assert network.trees(sentences) == trees
    assert not torch.equal(network.log_likelihood(sentences), network.log_likelihood(sentences))


def test_the_exported_file_parses_as_the_network_does(tmp_path):
    parser = untrained(NEURAL, ["a", "<unk>", "it's", "N0"])
    write_grammar(tmp_path / "learned.pcfg", parser.network.grammar())
    chart = ChartParser(read_grammar(tmp_path / "learned.pcfg"))
    sentences = [("a", "N0"), ("<unk>", "new", "it's"), ("a", "it's", "a", "N0", "<unk>"), ("a",)]
    charts = [chart(["<<unk>>" if w == "new" else w for w in words]) for words in sentences]
    expected = [found.inside() or -inf for found in charts]
    assert parser.log_probability(sentences) == pytest.approx(expected, abs=1e-9)
    for tree, found in zip(parser.trees(sentences[:3]), charts, strict=False):
        (best, top), *others = islice(found.parses(), 9)
        tied = [best, *(other for other, value in others if value > top - 1e-9)]
        assert str(tree).replace("new", "<<unk>>") in map(str, tied)


def test_epochs_have_equal_lengths_a_growing_cap_and_the_corpus_weights():
    weights = {"a": 3, "ab": 6, "ba": 1, "abc": 1, "abcd": 1}
    sentences = [sentence(words, Fraction(weight, 12)) for words, weight in weights.items()]
    batches = curriculum(sentences, 2, 2, 1, torch.Generator().manual_seed(0))
    for cap, steps in (2, 2), (3, 3), (4, 4), (5, 4):
        seen = Counter()
        for batch, scale in islice(batches, steps):
            assert len({len(s.words) for s in batch}) == 1
            for member in batch:
                seen["".join(member.words)] += member.weight * scale / steps
        kept = {words: weight for words, weight in weights.items() if 1 < len(words) <= cap}
        assert seen == pytest.approx({w: n / sum(kept.values()) for w, n in kept.items()})


@pytest.mark.parametrize(
    ("texts", "cause"), [(["a", ""], "at least two words"), (["a", "a" * 31], "to at least 31")]
)
def test_a_corpus_with_nothing_to_train_on_is_refused(texts, cause):
    sentences = [sentence(words, Fraction(1, 2)) for words in texts]
    corpus = Corpus(sentences, sentences, sentences)
    with pytest.raises(InputError, match=cause):
        train(ModelSpec(head=NEURAL, parser="chart"), FULL, corpus, Budget(2, 2), 0)


def test_what_the_heads_cannot_do_is_refused():
    with pytest.raises(InputError, match="no single grammar"):
        untrained(COMPOUND).network.grammar()
    with pytest.raises(LimitError, match="at most 300"):
        untrained(NEURAL).predict([["a"] * 301], Readout(builder="minimum-risk"))
    with pytest.raises(InputError, match="leave out the encoder"):
        NeuralParser(
            ModelSpec(encoder={"name": "buffer"}, head=NEURAL, parser="chart"), FULL, [], []
        )
