"""The public API, which docs/api.md describes. Everything else may change."""

from gardenpath.ceilings.curve import ceiling, ceiling_curves
from gardenpath.ceilings.explain.witness_files import read_witnesses, write_witnesses
from gardenpath.errors import InputError, InputWarning, LimitError, WorkflowError
from gardenpath.grammars.chart.batch import parse
from gardenpath.grammars.chart.parser import ChartParser
from gardenpath.grammars.families import right_influenced
from gardenpath.grammars.files.grammar_files import read_grammar, write_grammar
from gardenpath.grammars.files.nltk_bridge import from_nltk, to_nltk
from gardenpath.grammars.induction import induce
from gardenpath.grammars.mass import expected_length, total_probability
from gardenpath.grammars.normal_form import chomsky_normal_form
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.prefixes.prefix import Prefix
from gardenpath.grammars.ranking import likeliest_trees
from gardenpath.grammars.rules import Rule, Word
from gardenpath.grammars.sampling import sample
from gardenpath.grammars.summary import inspect
from gardenpath.models.spec import Readout
from gardenpath.parsing.context import Context
from gardenpath.reporting.ceiling_plot import plot_ceiling
from gardenpath.reporting.surprisal_plot import plot_surprisal
from gardenpath.reporting.tree_pictures import draw
from gardenpath.runner.fetching import fetch
from gardenpath.runner.launcher import replicate
from gardenpath.runner.redrawing import report
from gardenpath.runner.single_models import load_model, train
from gardenpath.runner.verification import verify
from gardenpath.runner.word_by_word import surprisal
from gardenpath.scoring.attachment import Attachment
from gardenpath.scoring.evalb import Evalb
from gardenpath.scoring.evalb_parameters import read_evalb_parameters
from gardenpath.scoring.scorer import paired_test, score
from gardenpath.scoring.unsupervised import Unsupervised
from gardenpath.treebanks.bracket_files import read_treebank, write_treebank
from gardenpath.trees.dependencies import DependencyTree
from gardenpath.trees.tree import Tree

__all__ = [
    "Attachment",
    "ChartParser",
    "Context",
    "DependencyTree",
    "Evalb",
    "Grammar",
    "InputError",
    "InputWarning",
    "LimitError",
    "Prefix",
    "Readout",
    "Rule",
    "Tree",
    "Unsupervised",
    "Word",
    "WorkflowError",
    "ceiling",
    "ceiling_curves",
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
    "plot_surprisal",
    "read_evalb_parameters",
    "read_grammar",
    "read_treebank",
    "read_witnesses",
    "replicate",
    "report",
    "right_influenced",
    "sample",
    "score",
    "surprisal",
    "to_nltk",
    "total_probability",
    "train",
    "verify",
    "write_grammar",
    "write_treebank",
    "write_witnesses",
]
