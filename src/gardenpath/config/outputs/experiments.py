"""Which trainings take part in each experiment, and in what role."""

from collections.abc import Iterator

from gardenpath.config.outputs.trainings import Trainings

_ROLES = {"onlstm": "ON-LSTM", "transformer": "Transformer"}
_LANGUAGE_MODELS = {"onlstm": "ON-LSTM", "plain-lstm": "plain LSTM"}


def experiment_rows(trainings: Trainings) -> list[tuple[str, str, str, str]]:
    """Each experiment, with a grammar or treebank, a model and its role."""
    rows: list[tuple[str, str, str, str]] = []
    for name, model in trainings.config.pairs("treebanks"):
        entry = trainings.config.treebanks[name]
        if entry.experiment and trainings.traits[model].labelled:
            condition = entry.hold_out.description if entry.hold_out else "ordinary"
            role = condition if entry.experiment == "systematicity" else entry.grammar or ""
            rows.append((entry.experiment, name, model, role))
    for name, models in _roles_on_g(trainings).items():
        if set(models.values()) == set(_ROLES.values()):
            rows += [("two papers", name, model, role) for model, role in models.items()]
    return [*rows, *_losses(trainings), *_induction(trainings)]


def _losses(trainings: Trainings) -> Iterator[tuple[str, str, str, str]]:
    """Each supervised model on a plain G, with its loss as its role."""
    config = trainings.config
    for name, model in config.pairs():
        traits, is_trained = trainings.traits[model], config.models[model].steps != 0
        if config.grammars[name].is_plain_g and traits.supervised and is_trained:
            yield "losses", name, model, traits.loss or "its own"


def _induction(trainings: Trainings) -> Iterator[tuple[str, str, str, str]]:
    """The ON-LSTM language model and its controls, on each grammar other than G."""
    config = trainings.config
    for name, model in config.pairs():
        entry = config.models[model]
        role = _LANGUAGE_MODELS.get(entry.encoder.name)
        is_g = config.grammars[name].family == "right-influenced"
        if role and entry.head.name == "language-model" and not is_g:
            yield "induction", name, model, "untrained" if entry.steps == 0 else role


def _roles_on_g(trainings: Trainings) -> dict[str, dict[str, str]]:
    """The role of each supervised distance parser, on each plain G."""
    config, usual = trainings.config, ("distance", "left-to-right", "inf")
    roles: dict[str, dict[str, str]] = {}
    for name, model in config.pairs():
        entry = config.models[model]
        is_usual = (entry.parser, entry.direction, entry.lookback) == usual
        takes_part = entry.encoder.name in _ROLES and trainings.traits[model].supervised
        if config.grammars[name].is_plain_g and is_usual and takes_part:
            roles.setdefault(name, {})[model] = _ROLES[entry.encoder.name]
    return roles
