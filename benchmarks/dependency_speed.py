"""Greedy dependency parsing against UDPipe 1, each on one thread, on English EWT's test words.

Both train briefly on the same sentences, since neither's speed depends much on its accuracy. Ours
needs no tags. UDPipe's parser does, so it is timed both with its tagger and alone.
"""

import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from harness import data_folder, seconds
from ufal import udpipe

import gardenpath as gp

TRAINING_SENTENCES, REPEATS = 2000, 3
OURS = ("chen-manning", "kiperwasser-goldberg", "arc-eager")


def udpipe_sentences(file: Path) -> list[udpipe.Sentence]:
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(gzip.decompress(file.read_bytes()).decode())
    sentences = []
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    return sentences


def trained_udpipe(file: Path) -> udpipe.Model:
    """With its default sizes and transition system."""
    training = udpipe.Sentences(udpipe_sentences(file)[:TRAINING_SENTENCES])
    options = "none", "iterations=2", "iterations=1"  # of the tokenizer, the tagger and the parser
    stored = udpipe.Trainer.train("morphodita_parsito", training, udpipe.Sentences(), *options)
    with TemporaryDirectory() as folder:
        Path(folder, "model").write_bytes(stored)
        return udpipe.Model.load(str(Path(folder, "model")))


def main() -> None:
    torch.set_num_threads(1)
    folder = data_folder() / "data/treebanks/ud/en_ewt"
    train, test = (folder / f"en_ewt-ud-{part}.conllu.gz" for part in ("train", "test"))
    sentences = [tree.words() for tree in gp.read_treebank(test)]
    words = sum(map(len, sentences))
    peer, theirs = trained_udpipe(train), udpipe_sentences(test)
    tagging = seconds(lambda: [peer.tag(sentence, "") for sentence in theirs], REPEATS)
    parsing = seconds(lambda: [peer.parse(s, "beam_search=1") for s in theirs], REPEATS)
    print(f"UDPipe: {words / (tagging + parsing):,.0f} words/s; its parser {words / parsing:,.0f}")
    trees = list(gp.read_treebank(train))[:TRAINING_SENTENCES]
    for name in OURS:
        parser = gp.train(name, trees, steps=150, checks=1)
        ours = seconds(lambda parser=parser: parser.trees(sentences), REPEATS)
        ratios = f"{(tagging + parsing) / ours:.2f} times UDPipe, {parsing / ours:.2f} its parser"
        print(f"{name}: {words / ours:,.0f} words/s; {ratios}", flush=True)


if __name__ == "__main__":
    main()
