"""The records of `ceiling`, for people."""

from collections.abc import Iterator
from math import ceil, floor

from gardenpath.cli.output import Record

_WORDS_SHOWN = 14


def lines(title: str, records: list[Record]) -> Iterator[str]:
    yield f"The best exact match of {title}:"
    first = records[0]
    f1_heading = "F1 ceiling  " if "f1" in first else ""
    yield f"{'lookahead':>9}  {'ceiling':16}  {f1_heading}how sure"
    for record in records:
        f1 = ""
        if "f1" in record:
            f1 = "timed out   " if record["f1"] is None else f"{record['f1']:<12.4f}"
        yield f"{record['lookahead']:>9}  {_value(record):16}  {f1}{_sureness(record)}"
    if (ending := first["total_probability"]) < 1:
        yield f"\nGiven that a derivation ends, which it does with probability {ending:.6g}."
    if remembered := [record for record in records if "memorisation" in record]:
        yield from _memorisation(remembered)
    if reach := first.get("reach"):
        yield f"\nAn accuracy of {reach['accuracy']:g} {_needs(reach)}."
    if placed := first.get("predictions"):
        score = "{exact_match:.4f} on {scored_on} ({sentences} sentences)".format(**placed)
        noise = ", but for sampling noise" if placed["scored_on"] == "a sample" else ""
        yield f"\nThe predictions score {score}. That {_needs(placed)}{noise}."
    for record in records:
        if "garden_paths" in record:
            yield from _garden_paths(record)
    if first.get("merges_words"):
        yield "\nEach word shown also stands for those that are interchangeable with it."


def _value(record: Record) -> str:
    if record["exact"]:
        return f"{record['lower']:.4f}"
    return f"{floor(record['lower'] * 1e4) / 1e4:.4f} to {_up(record['upper'])}"


def _up(bound: float) -> str:
    return f"{ceil(bound * 1e4) / 1e4:.4f}"


def _sureness(record: Record) -> str:
    if record["exact"]:
        return f"exactly {record['exact']}" if len(record["exact"]) < 40 else "exact"
    sure = f"{100 * record['confidence']:g}% confidence" if record["confidence"] else "certain"
    return f"{sure}; stopped at the time limit" if record["timed_out"] else sure


def _memorisation(records: list[Record]) -> Iterator[str]:
    level = records[0]["memorisation"]["confidence"]
    yield "\nA treebank's own ceiling is largely memory: where a view occurs only once, a parser"
    yield "can learn the answer by heart. On unseen text the ceiling may be far lower."
    yield f"lookahead  unique views  won on trees with one  unseen text, at {100 * level:g}%"
    for record in records:
        facts = record["memorisation"]
        shares = f"{facts['unique_views']:12.1%}  {facts['memorised']:21.4f}"
        yield f"{record['lookahead']:>9}  {shares}  at most {_up(facts['unseen_upper'])}"


def _needs(reach: Record) -> str:
    least, most = reach["at_least"], reach["at_most"]
    if least is None:
        return "is beyond such a parser at any lookahead"
    if most is not None:
        return f"needs a lookahead of {least}" + (f" to {most}" if most > least else "")
    return f"needs a lookahead of at least {least}" if least else "is neither shown nor ruled out"


def _garden_paths(record: Record) -> Iterator[str]:
    basis = {"sampling": " (in the sample)", "enumeration": " (among the likeliest sentences)"}
    yield f"\nGarden paths at lookahead {record['lookahead']}{basis.get(record['method'], '')}:"
    if not record["garden_paths"]:
        yield "  none found before the time limit" if record["timed_out"] else "  none"
    for path in record["garden_paths"]:
        loss = f"  {path['lost']:.4g} lost in {path['sentences']} sentence(s)"
        if path["position"] is None:
            yield f"{loss} whose trees this builder cannot make"
        else:
            cut = ["..."] if len(path["visible"]) > _WORDS_SHOWN else []
            seen = " ".join([*cut, *path["visible"][-_WORDS_SHOWN:]])
            yield f'{loss} at position {path["position"]}, seeing "{seen}"'
        if path["winner"]:
            yield f"    served   {path['winner']}"
        yield f"    lost     {path['loser']}"
        if path["word"] is not None:
            side = "ahead" if path["ahead"] >= 0 else "back"
            yield f'    "{path["word"]}", {abs(path["ahead"])} {side}, tells them apart'
        elif path["winner"]:
            yield "    the words are the same, so no context tells them apart"
