"""The presets whose results are committed."""

import pytest

COMMITTED = ["paper", "extended", "treebanks"]

# The mark is strict, so it must go as soon as the preset is rerun and accepted.
_OUT_OF_DATE = pytest.mark.xfail(
    reason="its results are the first release's, as the README says",
    raises=(AssertionError, KeyError),
    strict=True,
)
UP_TO_DATE = ["paper", "extended", pytest.param("treebanks", marks=_OUT_OF_DATE)]
