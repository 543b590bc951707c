"""What a study of treebanks found, as sentences made from its tables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from gardenpath.csv_files import Row

Tables = Mapping[str, Sequence[Row]]

_CANNOT_SHOW = (
    "It cannot show what the best parser would lose. Each loss is that of one small network with "
    "a short training; a better one could lose less, or make more of full context and lose more.",
    "It cannot separate a language from its treebank. Treebanks differ in genre, in size and in "
    "how their trees are drawn, so their losses are not a comparison of languages.",
    "It cannot rule out rare sentences like those of the paper's grammar G. A construction that "
    "needs far more context, but is absent from the test documents, costs nothing here.",
)
_OLD_RULES = (
    "Do not cite these verdicts: the first release of gardenpath made them. It compared networks "
    "without testing that they had trained, let only its sequence parsers write malformed trees, "
    "drew intervals that were too narrow, and put some of our own questions down to the papers.",
    "The scores and the ceilings stand. gardenpath replicate judges the "
    "claims again under today's rules.",
)


def plain_words(tables: Tables) -> dict[str, list[str]]:
    """What a reader should know first, as sentences under headings."""
    is_old = any("section" not in claim for claim in tables.get("claims", []))
    caution = {"These verdicts are out of date": list(_OLD_RULES)} if is_old else {}
    return caution | _findings(tables)


def _findings(tables: Tables) -> dict[str, list[str]]:
    """None unless a labelled parser's lookahead varied."""
    costs = _where(tables.get("context_costs", []), metric="labelled_f1")
    if not costs:
        return {}
    findings = [*_overall(costs, tables), *_parts(tables), *_readouts(tables)]
    return {
        "What was found": [*findings, *_unsupervised(tables), *_ceilings(tables)],
        "Parser by parser": list(_each_parser(costs, tables)),
        "How sure it is": list(_certainty(costs, tables)),
        "What this much data cannot show": list(_CANNOT_SHOW),
    }


def _where(rows: Iterable[Row], **wanted: str) -> list[Row]:
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


def _by(rows: Iterable[Row], *keys: str) -> dict[tuple[str, ...], list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[key] for key in keys)].append(row)
    return groups


def _number(value: str | float) -> str:
    return f"{round(float(value), 1) + 0.0:.1f}".replace("-", "−")


def _interval(row: Row, column: str) -> str:
    return f"{_number(row[column])} [{_number(row['low'])}, {_number(row['high'])}]"


def _span(values: Iterable[str | float]) -> str:
    ordered = sorted(map(float, values))
    return " to ".join(dict.fromkeys(map(_number, (ordered[0], ordered[-1]))))


def _overall(costs: list[Row], tables: Tables) -> Iterator[str]:
    for lookahead in sorted({row["lookahead"] for row in costs}, key=int):
        rows = _where(costs, lookahead=lookahead)
        matches = _where(tables["context_costs"], lookahead=lookahead, metric="exact_match")
        clear = sum(float(row["low"]) > 0 for row in rows)
        yield (
            f"At lookahead {lookahead}, parsers lose {_span(r['loss'] for r in rows)} points of "
            f"labelled F1 against full context, and {_span(r['loss'] for r in matches)} of exact "
            f"match. The loss in F1 is clear of chance for {clear} of those {len(rows)}."
        )


def _part(aspect: str, part: str, loss: float) -> str:
    unit = "" if aspect == "label" else " word" if part == "1" else " words"
    return f"{part}{unit} ({_number(loss)} points)"


def _parts(tables: Tables) -> Iterator[str]:
    """Say which phrases lose most and least, for each direction, since those differ."""
    directions = {row["model"]: row["direction"] for row in tables["treebank_scores"]}
    rows = [{**row, "direction": directions[row["model"]]} for row in tables["losses_by_part"]]
    least = min((row["lookahead"] for row in rows), key=int)
    rows = _where(rows, lookahead=least)
    for (treebank, way), group in _by(rows, "treebank", "direction").items():
        worst = {}
        for aspect in "label", "length":
            parts = _by(_where(group, by=aspect), "part")
            means = {p: sum(float(r["loss"]) for r in rs) / len(rs) for (p,), rs in parts.items()}
            ranked = sorted(means, key=lambda part: -means[part])
            worst[aspect] = [_part(aspect, part, means[part]) for part in (ranked[0], ranked[-1])]
        yield (
            f"On {treebank} at lookahead {least}, averaged over its {way} parsers, the label that "
            f"loses most is {worst['label'][0]} and least {worst['label'][1]}. By length, phrases "
            f"of {worst['length'][0]} lose most, and those of {worst['length'][1]} least."
        )


def _readouts(tables: Tables) -> Iterator[str]:
    rows = [row for row in tables.get("readout_gains", []) if row["metric"].endswith("f1")]
    limited = [row for row in rows if row["lookahead"] != "inf"]
    for (treebank, model), group in _by(limited, "treebank", "model").items():
        least = min((row["lookahead"] for row in group), key=int)
        group = _where(group, lookahead=least, metric=group[0]["metric"])
        ways = (row["readout"].replace("viterbi", "a global read-out") for row in group)
        gains = (f"{_gain(row)} with {way}" for row, way in zip(group, ways, strict=True))
        measure = "labelled" if group[0]["metric"] == "labelled_f1" else "unlabelled"
        yield (
            f"Against committing greedily, {model} on {treebank} at lookahead {least} gains "
            f"{', '.join(gains)}, in points of {measure} F1."
        )


def _gain(row: Row) -> str:
    """The gain of a search, and what is left of it beyond its gain with full context."""
    if not row.get("net_gain"):
        return _interval(row, "gain")
    net = _interval(row | {"low": row["net_low"], "high": row["net_high"]}, "net_gain")
    return f"{_interval(row, 'gain')} ({net} more than with full context)"


def _unsupervised(tables: Tables) -> Iterator[str]:
    rows = _where(tables["treebank_scores"], objective="unsupervised")
    for (treebank,), group in _by(rows, "treebank").items():
        [right] = _where(group, model="right-branching")
        trained = [row for row in group if row["builder"]]
        above = sum(float(row["score"]) > float(right["score"]) for row in trained)
        yield (
            f"Models that never saw a tree get {_span(row['score'] for row in trained)} unlabelled "
            f"sentence F1 on {treebank}. Always branching right gets {_number(right['score'])}, "
            f"which {above} of their {len(trained)} read-outs exceed."
        )


def _ceilings(tables: Tables) -> Iterator[str]:
    rows = tables["treebank_ceilings"]
    rows = _where(rows, lookahead=min((row["lookahead"] for row in rows), key=int))
    tops, memory = (_span(100 * float(r[key]) for r in rows) for key in ("ceiling", "memorised"))
    yield (
        f"The treebanks' own ceilings at lookahead {rows[0]['lookahead']} are {tops}% exact match. "
        f"But {memory} points of that are won on trees with a prefix that no other tree has, "
        "which a parser can memorise. Such a ceiling is no forecast for new text."
    )


def _each_parser(costs: list[Row], tables: Tables) -> Iterator[str]:
    scores = tables["treebank_scores"]
    full = _where(scores, lookahead="inf", readout="default", metric="labelled_f1")
    swept = _by(costs, "treebank", "model")
    encoders = {row["encoder"] for row in full if (row["treebank"], row["model"]) in swept}
    studied = {row["treebank"] for row in costs}
    for row in (row for row in full if row["encoder"] in encoders and row["treebank"] in studied):
        group = swept.get((row["treebank"], row["model"]), [])
        losses = ", ".join(f"{_interval(r, 'loss')} at {r['lookahead']}" for r in group)
        start = f"{row['model']} on {row['treebank']}: {_interval(row, 'score')} labelled F1"
        yield f"{start} with full context." + (f" By lookahead it loses {losses}." if group else "")


def _certainty(costs: list[Row], tables: Tables) -> Iterator[str]:
    studied = {row["treebank"] for row in costs}
    sizes = "; ".join(
        f"{r['treebank']} has {int(r['sentences']):,} sentences in {r['documents']} documents"
        for r in _where(tables["treebanks"], objective="supervised", part="test")
        if r["treebank"] in studied
    )
    seeds = tables["treebank_scores"][0]["seeds"]
    yield (
        f"Brackets are 95% intervals over test documents and over seeds ({seeds} of them). For "
        f"testing, {sizes}. The intervals do not cover another choice of training documents."
    )
    reach = _span((float(row["high"]) - float(row["low"])) / 2 for row in costs)
    yield (
        f"The losses in F1 are known to within {reach} points. One whose interval includes 0 is "
        "not shown to be absent. No interval is corrected for the number of comparisons, so about "
        "one in twenty will miss."
    )
