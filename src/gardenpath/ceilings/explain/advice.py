"""What would narrow a wide interval."""

from gardenpath.ceilings.result import Bounds
from gardenpath.ceilings.sources import Source

_WIDE = 0.05


def advice(bounds: Bounds, source: Source) -> str | None:
    if bounds.upper - bounds.lower <= _WIDE:
        return None
    setting, effort = bounds.setting, source.effort
    has_window, has_beam = setting.context.lookback is not None, setting.beam > 1
    is_estimated = bool(source.grammar) and bounds.method not in ("trie", "solver")
    is_sampled = is_estimated and effort.samples > 0
    remedies = {
        "a longer --time-limit, or fewer lookaheads and parsers at once": bounds.timed_out,
        "--max-words 15, since long sentences take most of the time": is_estimated
        and source.max_words is None,
        "a smaller --max-words": is_estimated and source.max_words is not None,
        "some --samples, or more --derivations": is_estimated and not is_sampled,
        "more --samples (four times as many halve the noise) and more --continuations": is_sampled
        and not bounds.timed_out,
        "no --beam, which only the certain bounds take account of": is_estimated and has_beam,
        "no --lookback, which the upper bound ignores": has_window and (is_estimated or has_beam),
    }
    useful = [remedy for remedy, applies in remedies.items() if applies]
    if not useful:
        excess = "derivations" if setting.kind.builds_dependencies else "tied parses"
        return f"The interval is wide because some sentences have too many {excess} to solve."
    return f"The interval is wide. To narrow it, try: {'; '.join(useful)}."
