"""Language models that read a text or a treebank in its order."""

from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import pytest
import torch

from gardenpath.models.bases import next_word
from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.spec import ModelSpec
from gardenpath.models.training.examples import (
    TextExamples,
    TrainingCorpus,
    as_text,
    oriented,
    with_unknown_words,
)
from gardenpath.models.training.network import Budget
from gardenpath.models.training.parser_training import train
from gardenpath.models.training.progress import Progress
from gardenpath.models.training.streams import Stretch, sentence_streams
from gardenpath.models.training.validation import Validation
from gardenpath.parsing.context import Context
from gardenpath.parsing.kinds import ParserKind
from gardenpath.trees.corpus import Corpus, read_corpus, treebank_sentences, write_corpus
from gardenpath.trees.text import Text
from gardenpath.trees.tree import Tree

ONLSTM = {"name": "onlstm", "embedding": 4, "hidden": 4, "chunk": 2, "layers": 2}
PRPN = {"name": "prpn", "embedding": 4, "hidden": 4}
MODELS = {
    "onlstm": (ONLSTM, {"name": "language-model", "bptt": 6, "optimiser": "adam"}, Context()),
    "prpn": (PRPN, {"name": "prpn", "bptt": 3, "memory": 5, "resolution": 0.5}, Context(4, 0)),
}
NUMBERED = [(str(number), "x") for number in range(12)]
REPEATING = [tuple(words) for words in ["ab", "c", "ab", "bca", "c", "ab", "ad"]]


def text_of(sentences):
    return TextExamples.of(Text.of(sentences))


def trees_of(sentences):
    return treebank_sentences(Tree("S", words) for words in sentences)


def model(name, **settings):
    encoder, head, context = MODELS[name]
    return ModelSpec(encoder=encoder, head=head | {"learning_rate": 0.01} | settings), context


def streams_of(examples, rows, order):
    return sentence_streams(examples, rows, order, torch.Generator().manual_seed(0))


def test_a_treebank_keeps_its_order_and_repeats_in_its_file_and_when_mirrored(tmp_path):
    sentences = trees_of(REPEATING)
    write_corpus(tmp_path / "corpus", Corpus(sentences, sentences, sentences))
    stored = read_corpus(tmp_path / "corpus").train
    assert (len(stored), list(as_text(stored).text)) == (4, REPEATING)
    mirrored = oriented(stored, ParserKind("distance", "right-to-left"))
    assert list(as_text(mirrored).text) == [words[::-1] for words in REPEATING[::-1]]
    assert as_text([replace(sentence, places=()) for sentence in stored]) is None


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("examples", [text_of, trees_of])
def test_each_stream_reads_on_from_its_own_place(name, examples):
    network = NeuralParser(*model(name), "abcd", []).network
    batches = list(islice(network.training_batches(examples(REPEATING), 2, Progress(0)), 12))
    for row, text in enumerate(["ab.c.ab.bca.c.ab.ad.", "bca.c.ab.ad.ab.c.ab."]):
        read = "".join(".?abcd"[n] for batch in batches for n in batch.rows[row][1:])
        assert len(read) > len(text)
        assert (9 * text).startswith(read)
        assert all(a.rows[row][-1] == b.rows[row][0] for a, b in pairwise(batches))


@pytest.mark.parametrize(("order", "block"), [("shuffled", 1), (1, 1), (5, 5)])
def test_each_pass_reads_every_block_once_in_a_new_order(order, block):
    [stream] = streams_of(text_of(NUMBERED), 1, order)
    passes = [tuple(int(words[0]) for words in islice(stream, 12)) for _ in range(4)]
    assert len(set(passes)) > 1
    for numbers in passes:
        assert sorted(numbers) == list(range(12))
        assert all(second == first + 1 for first, second in pairwise(numbers) if second % block)


def test_a_stream_keeps_its_block_to_itself():
    streams = streams_of(text_of(NUMBERED), 3, 4)
    read = [[int(next(stream)[0]) for stream in streams] for _ in range(4)]
    assert sorted(zip(*read, strict=True)) == [(0, 1, 2, 3), (4, 5, 6, 7), (8, 9, 10, 11)]


@pytest.mark.parametrize("examples", [text_of, trees_of])
def test_a_word_seen_once_is_unknown_half_of_the_time(examples):
    [stream] = streams_of(with_unknown_words(examples([("a", "b"), ("a",)])), 1, "text")
    counts = Counter(islice(stream, 2000))
    assert counts["a",] == counts["a", "b"] + counts["a", ""] == 1000
    assert 450 < counts["a", ""] < 550


@pytest.mark.parametrize("name", MODELS)
def test_the_bias_starts_at_the_frequencies_of_a_bounded_vocabulary(name):
    corpus = TrainingCorpus(text_of(REPEATING), text_of(REPEATING))
    parser, _ = train(*model(name, learning_rate=1e-9), corpus, Budget(1, 2), 0, 1, vocabulary=2)
    assert parser.network.task.vocabulary.words == ["a", "b"]
    ends_unknown_a_and_b = [7 / 20, 4 / 20, 5 / 20, 4 / 20]
    assert parser.network.bias.exp().tolist() == pytest.approx(ends_unknown_a_and_b, rel=1e-5)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("positions", [1, 3, 100])
@torch.no_grad()
def test_validation_carries_its_state_and_counts_every_word_once(name, positions, monkeypatch):
    monkeypatch.setattr(next_word, "_POSITIONS_AT_ONCE", positions)
    monkeypatch.setattr(next_word, "_VALIDATION_STREAMS", 2)
    torch.manual_seed(0)
    parser = NeuralParser(*model(name), "abcd", [])
    network = parser.network.eval()
    for weight in network.parameters():
        weight.normal_()
    expected = 0
    for stream in ".ab.c.ab.", ".bca.c.ab.ad.":
        numbers = torch.tensor([[".?abcd".index(word) for word in stream]])
        outputs = network.outputs(numbers[:, :-1], numbers[:, :-1] >= 0, {})
        scores = network.next_word_scores(outputs).log_softmax(1)
        expected -= scores.gather(1, numbers[:, 1:].T).sum().item() / len(REPEATING)
    found = Validation(parser, text_of(REPEATING), "treebank")(network)["validation_loss"]
    assert found == pytest.approx(expected, rel=1e-5)
    assert found != pytest.approx(-sum(parser.log_probability(REPEATING)) / 7, rel=1e-3)


@pytest.mark.parametrize(("name", "order"), [("onlstm", "text"), ("onlstm", 2), ("prpn", "text")])
def test_a_training_on_streams_resumes_to_the_same_weights(name, order, tmp_path, after_each_save):
    random = Random(0)
    text = text_of([*(random.choices("abc", k=3) for _ in range(9)), "ad", "ea"])
    arguments = *model(name, order=order), TrainingCorpus(text, text), Budget(6, 3), 0, 2
    straight, curve = train(*arguments)

    def stop(state):
        if state.progress.steps == 4:
            raise InterruptedError

    after_each_save(stop)
    with pytest.raises(InterruptedError):
        train(*arguments, state_file=tmp_path / "state")
    resumed, resumed_curve = train(*arguments, state_file=tmp_path / "state")
    assert [p["validation_loss"] for p in resumed_curve] == [p["validation_loss"] for p in curve]
    weights = resumed.network.state_dict(), straight.network.state_dict()
    torch.testing.assert_close(*weights, rtol=0, atol=0)


def test_adams_rate_rises_holds_and_falls():
    head = NeuralParser(*model("onlstm", rise=0.1), ["a"], []).network
    batch = Stretch([[0] * 7], [True], 1.0)
    rates = [head.step_size(batch, done) for done in (0, 0.05, 0.1, 0.6, 0.9)]
    assert rates == pytest.approx([0, 0.005, 0.01, 0.01, 0.003])
