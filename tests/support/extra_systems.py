"""Registers a transition system for the length of a test, without touching the checkout."""

import sys
from contextlib import contextmanager

from gardenpath.parsing import registry, systems


@contextmanager
def registered(file):
    """As if this file lay in parsing/systems/. It must be alone in its folder."""
    systems.__path__.append(str(file.parent))
    registry.system_names.cache_clear()
    try:
        yield
    finally:
        systems.__path__.remove(str(file.parent))
        sys.modules.pop(registry.system_module(file.stem), None)
        registry.system_names.cache_clear()
        registry.load_system.cache_clear()
