"""Which trainings take part in each experiment on Henderson 2020, and in what role."""

from collections.abc import Iterator

from gardenpath.config.outputs.trainings import Trainings

_ROLES = {"onlstm": "ON-LSTM", "transformer": "Transformer"}

Row = tuple[str, str, str, str]


def experiment_rows(trainings: Trainings) -> list[Row]:
    """Each experiment, with a grammar or treebank, a model and its role."""
    return [*_on_treebanks(trainings), *_on_g(trainings)]


def _on_treebanks(trainings: Trainings) -> Iterator[Row]:
    for name, model in trainings.config.pairs("treebanks"):
        entry = trainings.config.treebanks[name]
        if entry.experiment and trainings.traits[model].labelled:
            condition = entry.hold_out.description if entry.hold_out else "ordinary"
            role = condition if entry.experiment == "systematicity" else entry.grammar or ""
            yield entry.experiment, name, model, role


def _on_g(trainings: Trainings) -> Iterator[Row]:
    """The supervised distance parsers on each plain G that has both encoders."""
    config, usual = trainings.config, ("distance", "left-to-right", "inf")
    roles: dict[str, dict[str, str]] = {}
    for name, model in config.pairs():
        entry = config.models[model]
        is_usual = (entry.parser, entry.direction, entry.lookback) == usual
        takes_part = entry.encoder.name in _ROLES and trainings.traits[model].supervised
        if config.grammars[name].is_plain_g and is_usual and takes_part:
            roles.setdefault(name, {})[model] = _ROLES[entry.encoder.name]
    for name, models in roles.items():
        if set(models.values()) == set(_ROLES.values()):
            yield from (("two papers", name, model, role) for model, role in models.items())
