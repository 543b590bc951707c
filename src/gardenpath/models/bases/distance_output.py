"""From a network's distances to trees, for every head that has distances."""

from collections.abc import Sequence
from itertools import count
from typing import ClassVar, cast

import torch
from torch import Tensor

from gardenpath.models.interface import Encoding, Head, Words
from gardenpath.models.spec import DEFAULT_READOUT, Readout
from gardenpath.parsing.distances import Spine, algorithm_1, right_leaning, splits
from gardenpath.parsing.holdings import Following, Holdings
from gardenpath.parsing.kinds import Decoder, Prediction
from gardenpath.support.errors import InputError
from gardenpath.trees.chains import Chain
from gardenpath.trees.items import Items, items_of
from gardenpath.trees.transforms import TOP, UNLABELLED
from gardenpath.trees.tree import Tree


class DistanceOutput(Head):
    parsers: ClassVar[tuple[str, ...]] = ("distance",)
    builders: ClassVar[tuple[Decoder, ...]] = ("algorithm-1", "right-leaning")

    def _encoded(self, words: Tensor) -> Encoding:
        if self.remembered is None:
            return cast(Encoding, self.encoder(words))
        key = str(words.shape).encode() + words.cpu().numpy().tobytes()
        if key not in self.remembered:
            self.remembered[key] = self.encoder(words)
        return cast(Encoding, self.remembered[key])

    def distances(self, words: Tensor) -> Tensor:
        """(batch, positions): entry t - 1 is d[t], the gap before w[t]."""
        return self.distances_of(self._encoded(words))

    def distances_of(self, encoding: Encoding, layer: int | None = None) -> Tensor:
        """The same from an encoding, in which each comes from its own position alone."""
        if layer is not None:
            if layer > len(layers := encoding.layer_distances):
                raise InputError(f"there is no layer {layer}: {len(layers)} have distances")
            return layers[layer - 1]
        if encoding.distances is None:
            raise InputError("this head needs an encoder with distances, such as onlstm or prpn")
        return encoding.distances

    @property
    def distance_range(self) -> tuple[float, float] | None:
        return self.encoder.distance_range

    def distance_rows(self, sentences: Sequence[Words], layer: int | None) -> list[list[float]]:
        """d[1] to d[n] of each sentence, in the precision that trees are built from."""
        words = self.encode(sentences)
        if layer is None:
            distances = self.distances(words)
        else:
            distances = self.distances_of(self._encoded(words), layer)
        return [row[: len(s)] for s, row in zip(sentences, distances.float().tolist(), strict=True)]

    def predict(
        self, sentences: Sequence[Words], readout: Readout = DEFAULT_READOUT
    ) -> list[Prediction]:
        pairs = zip(sentences, self.distance_rows(sentences, readout.layer), strict=True)
        return [_built(words, row, readout) for words, row in pairs]

    def chains(self, state: Tensor) -> tuple[Chain, Chain]:
        """The labels that a state, (1, size), gives its gap and the word before that."""
        return (UNLABELLED,), ()

    def holdings(self, sentences: Sequence[Words], readout: Readout) -> list[Holdings]:
        """A bracket is named at the word after its gap, and closed at the one after its end."""
        if self._has_own_decoding():
            return super().holdings(sentences, readout)
        shapes = (prediction.tree for prediction in self.predict(sentences, readout))
        return list(map(_holdings, shapes, self.trees(sentences, readout)))

    def follow(self, words: Words, readout: Readout) -> Following:
        if self._has_own_decoding():
            return (yield from super().follow(words, readout))
        spine, held, memory = Spine(readout.builder == "right-leaning"), Items(), None
        states, row, gaps = [], [], list[Chain]()
        for place in count():
            encoding, memory = self.encode_next(words, place, memory)
            states.append(encoding.states[0])
            if place == len(words):
                break
            row.append(self.distances_of(encoding, readout.layer).float().item())
            gap, word = self.chains(states[-1])
            gaps.append(gap)
            nodes = [(start, gaps[split]) for start, split, _ in spine.closed_by(row[-1])]
            nodes += [(place - 1, word[:-1])] if place else []  # the last label is a tag
            held |= {(s + 1, place, label) for s, chain in nodes for label in chain if label != TOP}
            yield held
        return self.labelled(_built(words, row, readout).tree, torch.cat(states))

    def labelled(self, shape: Tree, states: Tensor) -> Tree:
        """The shape with the labels that its sentence's states, (positions, size), give it."""
        return shape

    def _has_own_decoding(self) -> bool:
        """Whether a user's head makes its trees in a way that `follow` would pass by."""
        ways = "distances", "distance_rows", "predict", "trees"
        users = (
            base for base in type(self).__mro__ if not base.__module__.startswith("gardenpath.")
        )
        return any(way in vars(base) for base in users for way in ways)


def _built(words: Words, row: Sequence[float], readout: Readout) -> Prediction:
    if readout.builder == "right-leaning":
        return right_leaning(words, row)
    return algorithm_1(words, row[1:])


def _holdings(shape: Tree, tree: Tree) -> Holdings:
    final, length = items_of(tree), len(shape.words())
    held = [Items(item for item in final if item[1] <= place) for place in range(length)]
    gaps = {(start + 1, end): split for start, split, end in splits(shape)}
    return Holdings(
        tree, held, lambda place: [item for item in final if gaps.get(item[:2], item[1]) <= place]
    )
