from itertools import count

import pytest


@pytest.fixture
def ticking_clock(monkeypatch):
    """A second passes at each look at the clock, so a time limit falls alike on every machine."""
    monkeypatch.setattr("gardenpath.deadline.monotonic", count().__next__)
