"""A network with all that it needs to parse, and its checkpoint."""

import copy
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save

from gardenpath.errors import InputError
from gardenpath.files import PathName, atomic, read_record, write_record
from gardenpath.models.distance_output import DistanceOutput
from gardenpath.models.interface import Encoder, Head, Task, Words
from gardenpath.models.spec import ModelSpec
from gardenpath.models.vocabulary import Vocabulary
from gardenpath.parsing.context import Context
from gardenpath.parsing.targets import Prediction
from gardenpath.trees.transforms import mirror

VERSION = 1
_BATCH = 256


def component_classes(spec: ModelSpec) -> tuple[type[Encoder], type[Head]]:
    def defined_in(module: str, base: type) -> Any:
        return next(
            value
            for value in vars(import_module(module)).values()
            if isinstance(value, type) and issubclass(value, base) and value.__module__ == module
        )

    return defined_in(spec.modules[0], Encoder), defined_in(spec.modules[1], Head)


class NeuralParser:
    def __init__(
        self, spec: ModelSpec, context: Context, words: Sequence[str], labels: Sequence[str]
    ) -> None:
        encoder_class, head_class = component_classes(spec)
        if issubclass(head_class, DistanceOutput) != (spec.parser == "distance"):
            raise InputError(f"the {spec.head.name} head cannot be a {spec.parser} parser")
        self.spec, self.context = spec, context
        task = Task(spec.kind.forward, Vocabulary(words), labels)
        seen = context.for_distances() if spec.parser == "distance" else context
        settings = encoder_class.Settings(**spec.encoder.settings)
        encoder = encoder_class(settings, len(task.vocabulary), seen)
        self.network = head_class(head_class.Settings(**spec.head.settings), encoder, task)

    @torch.no_grad()
    def predict(self, sentences: Sequence[Words]) -> list[Prediction]:
        # Rounding differs between the rows of a batch, and could break one tie two ways: a leak.
        # So networks run in double precision, and their heads decide in single.
        network = copy.deepcopy(self.network.current()).double().eval()
        backwards = self.spec.direction == "right-to-left"
        order = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
        found: dict[int, Prediction] = {}
        for start in range(0, len(order), _BATCH):
            indices = order[start : start + _BATCH]
            batch = [sentences[index][:: -1 if backwards else 1] for index in indices]
            for index, (tree, decided) in zip(indices, network.predict(batch), strict=True):
                found[index] = Prediction(mirror(tree) if backwards else tree, decided)
        return [found[index] for index in range(len(sentences))]

    def save(self, folder: PathName) -> None:
        weights = {name: value.cpu() for name, value in self.network.current().state_dict().items()}
        with atomic(Path(folder, "weights.safetensors")) as temporary:
            temporary.write_bytes(save(weights))
        # Defaults are written out, so that a later change to one cannot alter this model.
        spec = self.spec.model_dump()
        spec["encoder"] |= self.network.encoder.settings.model_dump()
        spec["head"] |= self.network.settings.model_dump()
        write_record(
            Path(folder, "model.json"),
            "model",
            VERSION,
            spec=spec,
            context=vars(self.context),
            words=self.network.task.vocabulary.words,
            labels=list(self.network.task.labels),
        )

    @staticmethod
    def load(folder: PathName) -> "NeuralParser":
        record = read_record(Path(folder, "model.json"), "model", VERSION)
        spec, context = ModelSpec(**record["spec"]), Context(**record["context"])
        parser = NeuralParser(spec, context, record["words"], record["labels"])
        parser.network.load_state_dict(load_file(Path(folder, "weights.safetensors")))
        return parser
