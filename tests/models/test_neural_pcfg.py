"""The neural and the compound PCFG, against a transcription of their equations."""

from collections import Counter
from fractions import Fraction
from itertools import islice, product
from math import inf, log

import pytest
import torch
from support.plain_inside import plain_inside

from gardenpath.grammars.chart.parser import ChartParser
from gardenpath.grammars.files.grammar_files import read_grammar, write_grammar
from gardenpath.models.heads.neural_pcfg import NeuralPCFG
from gardenpath.models.interface import Budget
from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.pcfg.chart_head import ChartOptions, curriculum
from gardenpath.models.pcfg.inside import scaled_inside
from gardenpath.models.pcfg.scores import Scores
from gardenpath.models.spec import ModelSpec, Readout
from gardenpath.models.training.parser_training import train
from gardenpath.models.training.progress import Progress
from gardenpath.parsing.context import FULL
from gardenpath.support.errors import InputError, LimitError
from gardenpath.trees.corpus import Corpus, Sentence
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
@pytest.mark.parametrize("training", [False, True])
def test_values_and_gradients_agree_with_the_equations(head, training):
    network = untrained(head).network
    network.rules.train(training)
    network.training = training and head is NEURAL  # z keeps its seeded noise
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
    batches = curriculum(sentences, 2, ChartOptions(length_cap=2), torch.Generator().manual_seed(0))
    for cap, steps in (2, 2), (3, 3), (4, 4), (5, 4):
        seen = Counter()
        for batch, shares in islice(batches, steps):
            assert len(set(map(len, batch))) == 1
            for words, share in zip(batch, shares, strict=True):
                seen["".join(words)] += share / steps
        kept = {words: weight for words, weight in weights.items() if 1 < len(words) <= cap}
        assert seen == pytest.approx({w: n / sum(kept.values()) for w, n in kept.items()})


@pytest.mark.parametrize(
    ("settings", "longest"),
    [
        ({}, 40),
        ({"length_cap": 42}, 42),
        ({"length_growth": 0}, 30),
        ({"final_length_cap": 41}, 41),
    ],
)
def test_the_cap_stops_growing(settings, longest, monkeypatch):
    sentences = [sentence("a" * words, Fraction(1, 5)) for words in (30, 40, 41, 42, 43)]
    head, seen = untrained(NEURAL | settings).network, set()

    def log_likelihood(batch):
        seen.update(map(len, batch))
        return torch.zeros(len(batch))

    monkeypatch.setattr(head, "log_likelihood", log_likelihood)
    list(head.fit(sentences, Budget(60, 4), Progress(0)))
    assert max(seen) == longest
    assert f"skips the {5 - len(seen)} of more than {longest} words" in head.left_out(sentences)


@pytest.mark.parametrize(
    ("texts", "cause"), [(["a", ""], "at least two words"), (["a", "a" * 31], "to at least 31")]
)
def test_a_corpus_with_nothing_to_train_on_is_refused(texts, cause):
    sentences = [sentence(words, Fraction(1, 2)) for words in texts]
    corpus = Corpus(sentences, sentences, sentences)
    with pytest.raises(InputError, match=cause):
        train(ModelSpec(head=NEURAL, parser="chart"), FULL, corpus, Budget(2, 2), 0)


def test_the_rate_falls_only_over_the_last_share_of_the_steps():
    heads = untrained(NEURAL).network, untrained(NEURAL | {"decay": 0.5}).network
    rates = [[head.schedule(done) for done in (0, 0.5, 0.75)] for head in heads]
    assert rates == [[1, 1, 1], [1, 1, 0.5]]


def test_only_training_steps_round_their_products(monkeypatch):
    seen, plain = set(), NeuralPCFG.scores

    def scores(head, groups):
        seen.add((head.training, torch.get_float32_matmul_precision()))
        return plain(head, groups)

    monkeypatch.setattr(NeuralPCFG, "scores", scores)
    corpus = Corpus(*[[sentence("abab")]] * 3)
    spec = ModelSpec(head=NEURAL, parser="chart")
    train(spec, FULL, corpus, Budget(2, 2), 0, precision="bfloat16")
    assert seen == {(True, "medium"), (False, "highest")}


def test_what_the_heads_cannot_do_is_refused():
    with pytest.raises(InputError, match="no single grammar"):
        untrained(COMPOUND).network.grammar()
    with pytest.raises(LimitError, match="at most 300"):
        untrained(NEURAL).predict([["a"] * 301], Readout(builder="minimum-risk"))
    with pytest.raises(InputError, match="leave out the encoder"):
        NeuralParser(
            ModelSpec(encoder={"name": "buffer"}, head=NEURAL, parser="chart"), FULL, [], []
        )


def test_a_long_sentence_keeps_its_precision_on_the_fast_path():
    parser, words = untrained(NEURAL), ["a", "b", "b"] * 40
    [scores] = parser.network.scores([parser.network.encode([words])[:, :-1]])
    single = Scores(*(part.float() for part in scores))
    found = (scaled_inside(single, torch.zeros(1, 121, 121)) + single.roots).logsumexp(1).item()
    assert found < log(torch.finfo().tiny)
    assert found == pytest.approx(ChartParser(parser.network.grammar())(words).inside(), rel=1e-5)
