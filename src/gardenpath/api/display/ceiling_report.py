"""The records of `ceiling`, for people."""

from collections.abc import Iterator, Sequence
from math import ceil, floor
from textwrap import TextWrapper

from gardenpath.api.ceilings.answers import AnsweredCurve, Record
from gardenpath.api.ceilings.labelled_f1 import F1Curve
from gardenpath.api.display import garden_path_report

_LABELS_SHOWN = 5
_wrapped = TextWrapper(width=96, break_on_hyphens=False).fill


def lines(curves: Sequence[AnsweredCurve | F1Curve]) -> Iterator[str]:
    every = [record for curve in curves for record in curve.records]
    first, remembered = every[0], [record for record in every if "memorisation" in record]
    if remembered:
        yield from _meaning_for_new_text(remembered)
    for number, curve in enumerate(curves):
        if isinstance(curve, F1Curve):
            yield from _f1_curve(curve.records)
            continue
        title, records = str(curve[0].setting), curve.records
        yield from [""] if number or remembered else []
        yield from _curve(f"{title}, on these very trees" if remembered else title, records)
    if (ending := first["total_probability"]) < 1:
        yield f"\nGiven that a derivation ends, which it does with probability {ending:.6g}."
    if "non_projective" in first:
        share = f"{100 * first['non_projective']:.3g}%"
        yield f"\n{share} of the trees are non-projective, and so are lost at every lookahead."
    if "several_roots" in first:
        yield f"So are the {100 * first['several_roots']:.3g}% that have several roots."
    if "max_words" in first:
        share = f"{100 * first['short_share']:.4g}% of all"
        yield f"\nGiven that a sentence has at most {first['max_words']} words: {share}."
    for advice in dict.fromkeys(record["advice"] for record in every if "advice" in record):
        yield f"\n{_wrapped(advice)}"


def _meaning_for_new_text(records: list[Record]) -> Iterator[str]:
    least = min(records, key=lambda record: record["memorisation"]["unseen_upper"])
    facts = least["memorisation"]
    meaning = (
        f"For new text, these trees show only this: any {least['parser']} parser with lookahead "
        f"{least['lookahead']} gets at most {ceil(1000 * facts['unseen_upper']) / 10:g}% of the "
        f"sentences exactly right, at {100 * facts['confidence']:g}% confidence. The true limit "
        "may be far lower, because a parser can learn by heart what occurs only once in a "
        "treebank."
    )
    if "non_projective" in least:
        yield _wrapped(f"{meaning} With --tags, less of it occurs only once.")
        return
    meaning += " For an answer without that, ask about the treebank's tag grammar:"
    yield _wrapped(meaning)
    yield "  gardenpath induce TREEBANK --tags -o tags.pcfg"
    yield "  gardenpath ceiling tags.pcfg --max-words 15"


def _curve(title: str, records: list[Record]) -> Iterator[str]:
    yield f"The best exact match of {title}:"
    first = records[0]
    f1_heading = "F1 ceiling  " if "f1" in first else ""
    yield f"{'lookahead':>9}  {'ceiling':16}  {f1_heading}how sure"
    for record in records:
        f1 = ""
        if "f1" in record:
            f1 = "timed out   " if record["f1"] is None else f"{record['f1']:<12.4f}"
        yield f"{record['lookahead']:>9}  {_value(record):16}  {f1}{_sureness(record)}"
    if remembered := [record for record in records if "memorisation" in record]:
        yield from _memorisation(remembered)
    if reach := first.get("reach"):
        where = " on these very trees" if remembered else ""
        yield f"\nAn accuracy of {reach['accuracy']:g}{where} {_needs(reach)}{_lateness(reach)}."
    if placed := first.get("predictions"):
        score = "{exact_match:.4f} on {scored_on} ({sentences} sentences)".format(**placed)
        meaning = f"The predictions score {score}. {_shown_by(placed, first)}{_lateness(placed)}."
        yield f"\n{_wrapped(meaning)}"
    if "garden_paths" in first:
        yield from garden_path_report.lines(records)


def _f1_curve(records: list[Record]) -> Iterator[str]:
    backwards = ", right to left" if records[0]["direction"] == "right-to-left" else ""
    yield f"The best labelled F1 of any phrase parser{backwards}:"
    yield f"lookahead  {'ceiling':16}  below full context  how sure"
    for record in records:
        values = f"{_value(record):16}  {_value(record['loss']):18}"
        yield f"{record['lookahead']:>9}  {values}  {_sureness(record)}"
    if unparsed := records[0]["unparsed"]:
        cause = "the chart or the time limit" if records[0]["timed_out"] else "the chart"
        yield f"\n{unparsed:.2%} of the brackets are in sentences too long for {cause}."
        yield "They might all be won or all be lost, which widens the intervals."
    for record in records:
        if not record.get("labels") or record["lookahead"] == "inf":
            continue
        costly = [row for row in record["labels"] if row["loss"] > 1e-12][:_LABELS_SHOWN]
        if not costly:
            yield f"\nNo label loses anything at lookahead {record['lookahead']}."
            continue
        yield f"\nThe labels that lose most at lookahead {record['lookahead']}:"
        yield "part of the loss  of all brackets  its F1  with full context  label"
        for row in costly:
            yield "{loss:16.4f}  {share:15.1%}  {f1:6.4f}  {full_f1:17.4f}  {label}".format(**row)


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
    yield ""
    yield f"{'':9}  {'decisions whose':>16}  {'part of the ceiling':>21}  ceiling on new text"
    yield f"lookahead  words occur once  that can be memorised  at {100 * level:g}% confidence"
    for record in records:
        facts = record["memorisation"]
        shares = f"{facts['unique_views']:16.1%}  {facts['memorised']:21.4f}"
        yield f"{record['lookahead']:>9}  {shares}  at most {_up(facts['unseen_upper'])}"


def _shown_by(placed: Record, record: Record) -> str:
    """A score can only show that a parser saw more than some amount."""
    parser = "such parser over tags" if "tags" in record else "such parser"
    level = f", at {100 * placed['confidence']:g}% confidence" if "confidence" in placed else ""
    if placed["at_least"] is None:
        return f"No {parser} does that well at any lookahead{level}"
    if placed["at_least"]:
        return f"No {parser} does that well with a lookahead under {placed['at_least']}{level}"
    shown = "That shows nothing about how much context their parser uses"
    if placed["scored_on"] == "the treebank":
        return f"{shown}, since the ceiling counts parsers that know these trees by heart"
    return shown


def _lateness(reach: Record) -> str:
    return "; the search stopped at the time limit" if "timed_out" in reach else ""


def _needs(reach: Record) -> str:
    least, most = reach["at_least"], reach["at_most"]
    if least is None:
        return "is beyond such a parser at any lookahead"
    if most is not None:
        return f"needs a lookahead of {least}" + (f" to {most}" if most > least else "")
    return f"needs a lookahead of at least {least}" if least else "is neither shown nor ruled out"
