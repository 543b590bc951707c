"""The public API, which docs/api.md describes. Everything else may change."""

from gardenpath.ceilings.curve import ceiling
from gardenpath.ceilings.witness_files import read_witnesses, write_witnesses
from gardenpath.errors import InputError, InputWarning, LimitError
from gardenpath.grammars.batch import parse
from gardenpath.grammars.chart import ChartParser
from gardenpath.grammars.enumeration import likeliest_trees
from gardenpath.grammars.families import right_influenced
from gardenpath.grammars.grammar_files import read_grammar, write_grammar
from gardenpath.grammars.induction import induce
from gardenpath.grammars.mass import expected_length, total_probability
from gardenpath.grammars.nltk_bridge import from_nltk, to_nltk
from gardenpath.grammars.normal_form import chomsky_normal_form
from gardenpath.grammars.pcfg import Grammar, Rule, Word
from gardenpath.grammars.sampling import sample
from gardenpath.grammars.summary import inspect
from gardenpath.models.spec import Readout
from gardenpath.parsing.context import Context
from gardenpath.pipeline.fetching import fetch
from gardenpath.pipeline.launcher import WorkflowError, replicate
from gardenpath.pipeline.single_models import load_model, train
from gardenpath.pipeline.verification import verify
from gardenpath.reporting.ceiling_plot import plot_ceiling
from gardenpath.reporting.tree_pictures import draw
from gardenpath.trees.scoring.evalb import Evalb, read_evalb_parameters
from gardenpath.trees.scoring.scorer import paired_test, score
from gardenpath.trees.scoring.unsupervised import Unsupervised
from gardenpath.trees.tree import Tree
from gardenpath.trees.treebank import read_treebank, write_treebank

__all__ = [
    "ChartParser",
    "Context",
    "Evalb",
    "Grammar",
    "InputError",
    "InputWarning",
    "LimitError",
    "Readout",
    "Rule",
    "Tree",
    "Unsupervised",
    "Word",
    "WorkflowError",
    "ceiling",
    "chomsky_normal_form",
    "draw",
    "expected_length",
    "fetch",
    "from_nltk",
    "induce",
    "inspect",
    "likeliest_trees",
    "load_model",
    "paired_test",
    "parse",
    "plot_ceiling",
    "read_evalb_parameters",
    "read_grammar",
    "read_treebank",
    "read_witnesses",
    "replicate",
    "right_influenced",
    "sample",
    "score",
    "to_nltk",
    "total_probability",
    "train",
    "verify",
    "write_grammar",
    "write_treebank",
    "write_witnesses",
]
