"""Checks that whatever a config mentions exists."""

from collections.abc import Iterable
from pathlib import Path

from gardenpath.config.problems import ConfigProblem
from gardenpath.config.schema import Config
from gardenpath.config.standalone_schema import STANDALONE_KEYS
from gardenpath.errors import nearest

BASELINE_NAMES = ("right-branching", "left-branching", "random", "best-binary", "own-grammar")


def check_references(config: Config) -> None:
    if not (config.grammars or config.treebanks or config.claims.theorems):
        raise ConfigProblem(["grammars"], "there must be at least one grammar or treebank")
    for section in "grammars", "treebanks":
        entries = getattr(config, section)
        for name, entry in entries.items():
            if entry.file and not Path(entry.file).exists():
                raise ConfigProblem((section, name, "file"), f"there is no file {entry.file}")
            _check_names((section, name, "models"), entry.models, config.models)
        for name, model in config.models.items():
            _check_names(("models", name, section), getattr(model, section), entries)
    for name, treebank in config.treebanks.items():
        if name in config.grammars:
            raise ConfigProblem(("treebanks", name), "a grammar has this name too")
        _check_names(("treebanks", name, "steps"), list(treebank.steps or ()), config.models)
        for model_name in treebank.steps or ():
            if config.models[model_name].steps == 0:
                cause = f"{model_name} has steps: 0, which leaves it untrained everywhere"
                raise ConfigProblem(("treebanks", name, "steps"), cause)
        if treebank.grammar:
            _check_names(("treebanks", name, "grammar"), [treebank.grammar], config.grammars)
    for name, grammar in config.grammars.items():
        if grammar.treebank:
            _check_names(("grammars", name, "treebank"), [grammar.treebank], config.treebanks)
            source = config.treebanks[grammar.treebank].grammar
            if source and config.grammars[source].treebank:
                cause = f"{grammar.treebank} is itself sampled from a treebank's grammar"
                raise ConfigProblem(("grammars", name, "treebank"), cause)
    for _, name in config.pairs("treebanks"):
        if name in BASELINE_NAMES:
            raise ConfigProblem(("models", name), "a baseline has this name; choose another")
    for name, hypothesis in config.hypotheses.items():
        _check_names(("hypotheses", name, "treebanks"), hypothesis.treebanks, config.treebanks)
        for side in "higher", "lower":
            keys, known = ("hypotheses", name, side, "model"), [*config.models, *BASELINE_NAMES]
            _check_names(keys, [getattr(hypothesis, side).model], known)
        if other := hypothesis.net_of_treebank:
            _check_names(("hypotheses", name, "net_of_treebank"), [other], config.treebanks)
        if fitting := hypothesis.after_fitting:
            place = "hypotheses", name, "after_fitting"
            _check_names((*place, "treebank"), [fitting.treebank], config.treebanks)
            _check_names((*place, "models"), fitting.models, config.models)
    for key in "probe", "segmentation", "garden_path", *STANDALONE_KEYS:
        if experiment := getattr(config, key):
            _check_names((key, "treebank"), [experiment.treebank], config.treebanks)
    if roles := config.role_labelling:
        taught_on = roles.parser_treebank
        _check_names(("role_labelling", "parser_treebank"), [taught_on], config.treebanks)
        trained = [model for name, model in config.pairs("treebanks") if name == taught_on]
        _check_names(("role_labelling", "model"), [roles.model], trained)
        listed = config.models[roles.model].own_lookaheads or config.treebanks[taught_on].lookaheads
        if "inf" not in (listed or config.training.lookaheads):
            cause = f"{roles.model} needs inf among its lookaheads on {taught_on}"
            raise ConfigProblem(("role_labelling", "model"), cause)
    if probe := config.probe:
        trained = [model for name, model in config.pairs("treebanks") if name == probe.treebank]
        _check_names(("probe", "model"), [probe.model], trained)
        entry = config.models[probe.model]
        is_suitable = (entry.encoder.name, entry.direction) == ("transformer", "left-to-right")
        if not is_suitable or "inf" not in (entry.lookaheads or ()):
            cause = "needs a left-to-right transformer encoder, and inf among its own lookaheads"
            raise ConfigProblem(("probe", "model"), f"{probe.model} {cause}")


def _check_names(keys: tuple[str, ...], names: list[str] | None, known: Iterable[str]) -> None:
    for name in names or ():
        if name not in known:
            raise ConfigProblem(keys, f"{name!r} is not in the config; {nearest(name, known)}")
