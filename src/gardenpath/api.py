"""The public API, which docs/api.md describes. Everything else may change."""

from gardenpath.errors import InputError, InputWarning, LimitError
from gardenpath.grammars.families import right_influenced
from gardenpath.grammars.notation import read_grammar, write_grammar
from gardenpath.grammars.pcfg import Grammar, Rule, Word
from gardenpath.parsing.context import Context
from gardenpath.pipeline.launcher import WorkflowError, replicate
from gardenpath.trees.tree import Tree

__all__ = [
    "Context",
    "Grammar",
    "InputError",
    "InputWarning",
    "LimitError",
    "Rule",
    "Tree",
    "Word",
    "WorkflowError",
    "read_grammar",
    "replicate",
    "right_influenced",
    "write_grammar",
]
