"""Word surprisals from a causal model of Hugging Face, against minicons."""

import json
from math import log

import pytest
import torch

import gardenpath as gp

transformers = pytest.importorskip("transformers")
SENTENCES = ["The horse raced past the barn fell.", "Zoë didn't, so <b> it's 3.5% off"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A random GPT-2 over bytes and a few merges, so that most words have several pieces."""
    folder = tmp_path_factory.mktemp("causal")
    tokenizer = transformers.GPT2Tokenizer().train_new_from_iterator([SENTENCES[0]] * 3, 275)
    sizes = {"n_embd": 16, "n_layer": 2, "n_head": 2, "n_positions": 64, "initializer_range": 0.5}
    torch.manual_seed(0)
    config = transformers.GPT2Config(vocab_size=len(tokenizer), **sizes)
    transformers.GPT2LMHeadModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def by_minicons(name, sentence):
    scorer = pytest.importorskip("minicons.scorer").IncrementalLMScorer(name, "cpu")
    options = {"surprisal": True, "bos_token": True, "bow_correction": True, "decode": False}
    [[_, *tokens]] = scorer.token_score([sentence], **options)
    words = [0.0]
    for token, surprisal in tokens:
        words += [0.0] * token.startswith("Ġ")
        words[-1] += surprisal
    return words


@pytest.mark.parametrize("sentence", SENTENCES)
def test_words_have_the_surprisals_of_minicons(folder, sentence):
    [result] = gp.surprisal(folder, [sentence], tokenize=True)
    assert result.words == tuple(sentence.split())
    assert result.surprisal[:-1] == pytest.approx(by_minicons(folder, sentence), abs=1e-3)


def test_a_word_does_not_depend_on_those_after_it(folder):
    short, long = gp.surprisal(folder, ["The horse", SENTENCES[0]], bits=True)
    assert short.surprisal[:2] == pytest.approx(long.surprisal[:2], abs=1e-4)
    assert sum(short.surprisal[:2]) * log(2) == pytest.approx(-short.prefix_logprobs[1])


def test_a_sentence_past_the_models_length_is_refused(folder, cli, write):
    file = write("s.txt", f"{'zq ' * 40}\nThe horse\n")
    status, out, err = cli("surprisal", folder, file, "--json")
    long, short = map(json.loads, out.splitlines())
    assert status == 2 and "line 1" in err and "takes 63" in err
    assert set(long["surprisal"]) == {None} and None not in short["surprisal"]


def test_a_model_that_sees_later_words_is_refused(tmp_path):
    from support import tiny_pretrained

    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=16, initializer_range=0.5, **sizes)
    transformers.BertForMaskedLM(config).save_pretrained(tmp_path)
    tiny_pretrained.tokenizer().save_pretrained(tmp_path)
    with pytest.raises(gp.InputError, match="sees later words"):
        gp.surprisal(tmp_path, ["a b"])


@pytest.mark.parametrize("name", ["horse.pcfg", "runs/model", "./model", "a/b/c"])
def test_a_mistyped_path_is_not_looked_up_as_a_model(cli, write, name):
    write("runs/other", "")
    status, _, err = cli("surprisal", name, write("s.txt", "a\n"))
    assert status == 2 and "cannot load the model" not in err
