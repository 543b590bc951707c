"""What `train` chooses for an unsupervised model on real text."""

import pytest

import gardenpath as gp
from gardenpath.api.models import training
from gardenpath.api.models.training_defaults import default_preset, default_steps
from gardenpath.models.training.examples import TextExamples
from gardenpath.trees.text import Text


@pytest.mark.parametrize("model", ["onlstm-lm", "prpn-lm", "neural-pcfg", "compound-pcfg"])
def test_only_a_grammar_keeps_the_small_settings(model, write):
    text, trees = write("text.txt", "a b\n"), write("trees.mrg", "(S (A a) (B b))\n")
    for data in text, trees, ["a b"]:
        assert default_preset(model, data, {}) == "unsupervised"
        assert default_preset("distance-lstm", data, {}) == "extended"
    for data in write("g.pcfg", "S -> 'a' 'b' [1]\n"), gp.right_influenced(2, 1):
        assert default_preset(model, data, {}) == "extended"


@pytest.mark.parametrize(("lines", "steps"), [(2, 100), (200, 200), (2000, 500), (10_000, 1000)])
def test_the_steps_follow_the_size_of_the_text(lines, steps):
    text = TextExamples.of(Text.of([("a", "b")] * lines))  # a pass is a step for 20 lines
    assert default_steps(500, text, 10, 6, has_text_preset=True) == steps
    assert default_steps(500, text, 10, 6, has_text_preset=False) == max(500, lines)


@pytest.mark.parametrize("line", ["the {}", "(S (A the) (B {}))"])
def test_the_end_is_held_out(line, write):
    words = [f"w{number}" for number in range(30)]
    data = write("data.txt", "".join(line.format(word) + "\n" for word in words))
    assert list(gp.train("onlstm-lm", data, steps=0).unknown_words(words)) == words[-3:]


def test_only_the_commonest_words_are_known(cli, write, monkeypatch):
    monkeypatch.setattr(training, "TEXT_VOCABULARY", 2)
    text = write("text.txt", "d c b a\nc b a\nb a\na\n")
    assert gp.train("prpn-lm", text, steps=1).unknown_words("a b c d") == ("c", "d")
    flags = "--model", "onlstm-lm", "--steps", 0, "--vocabulary", 3
    assert cli("train", text, "-o", "model", *flags)[0] == 0
    assert gp.load_model("model").unknown_words("a b c d") == ("d",)
