"""Tidy tables of what context, and committing early, cost on treebanks. All in points."""

from collections.abc import Iterator, Mapping
from typing import Any

from gardenpath.scoring.estimates import Estimate, estimate
from gardenpath.scoring.scored_parsers import METRICS, Key, System

Row = dict[str, Any]
Systems = Mapping[Key, System]

_DECIMALS = 6  # with fewer, a report that rounds these again can disagree with the claims


def interval_columns(name: str, found: Estimate) -> Row:
    values = (round(value, _DECIMALS) + 0.0 for value in found)
    return dict(zip((name, "low", "high"), values, strict=True))


def scores(systems: Systems) -> Iterator[Row]:
    for key, system in systems.items():
        seeds = len(system.tallies["unlabelled"])
        for metric in filter(system.has, METRICS):
            row = (
                key._asdict() | {"metric": metric} | interval_columns("score", system.score(metric))
            )
            yield row | {"seeds": seeds, **system.about}


def _with_full_context(systems: Systems) -> Iterator[tuple[Key, System, System]]:
    for key, system in systems.items():
        full = systems.get(key._replace(lookahead="inf"))
        if full and key.lookahead != "inf" and key.readout == "default":
            yield key, system, full


def _names(key: Key) -> Row:
    return {"treebank": key.treebank, "model": key.model, "lookahead": key.lookahead}


def context_costs(systems: Systems) -> Iterator[Row]:
    """What each model loses against itself with full context."""
    for key, limited, full in _with_full_context(systems):
        for metric in filter(limited.has, METRICS):
            yield (
                _names(key)
                | {"metric": metric}
                | interval_columns("loss", full.score(metric, limited))
            )


def losses_by_part(systems: Systems) -> Iterator[Row]:
    """The same, in the labelled F1 of the phrases with one label or length."""
    for key, limited, full in _with_full_context(systems):
        for name, tallies in limited.tallies.items():
            aspect, _, part = name.partition(" ")
            if part and (phrases := int(tallies[0, :, 1].sum())):
                row = _names(key) | {"by": aspect, "part": part, "phrases": phrases}
                row["full_f1"] = round(estimate("f1", full.tallies[name]).value, _DECIMALS)
                yield row | interval_columns("loss", estimate("f1", full.tallies[name], tallies))


def readout_gains(systems: Systems) -> Iterator[Row]:
    """What a supervised network gains over its own default read-out, which is greedy."""
    for key, system in systems.items():
        if key.readout != "default" and system.about["objective"] == "supervised":
            greedy = systems[key._replace(readout="default")]
            for metric in filter(system.has, METRICS):
                gain = interval_columns("gain", system.score(metric, greedy))
                yield key._asdict() | {"metric": metric} | gain


TABLES = {
    "treebank_scores": scores,
    "context_costs": context_costs,
    "losses_by_part": losses_by_part,
    "readout_gains": readout_gains,
}
