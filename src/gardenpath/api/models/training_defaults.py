"""What `train` chooses where the user does not: the preset, and how long to train."""

from gardenpath.api.inputs.file_options import SentenceOptions
from gardenpath.api.models.training_data import Data, format_of, holds_dependencies
from gardenpath.grammars.pcfg import Grammar
from gardenpath.models.training.examples import Part, as_text
from gardenpath.pipeline.config.loading import model_entries

DEFAULT_PRESET, DEPENDENCY_PRESET, TEXT_PRESET = "extended", "dependencies", "unsupervised"
PASSES, CHECKS, PATIENCE = 20, 20, 5
# For the unsupervised models of the text preset, whose steps suit the Penn text.
TEXT_PASSES, FEWEST_STEPS, TEXT_VOCABULARY = 2, 100, 10_000


def default_preset(model: str, data: Data, reading: SentenceOptions) -> str:
    form = format_of(data, reading)
    if form == "grammar" or isinstance(data, Grammar):
        return DEFAULT_PRESET
    if model in model_entries([], TEXT_PRESET):
        return TEXT_PRESET
    has_arcs = form != "text" and holds_dependencies(data, reading)
    # A language model of the default preset can learn from the words of dependency trees.
    if has_arcs and model not in model_entries([], DEPENDENCY_PRESET):
        has_arcs = model not in model_entries([], DEFAULT_PRESET)
    return DEPENDENCY_PRESET if has_arcs else DEFAULT_PRESET


def default_steps(
    planned: int, examples: Part, batch_size: int, bptt: int | None, has_text_preset: bool
) -> int:
    """The model's own steps, moved to suit the data's size. A head with `bptt` reads streams."""
    rows = len(examples)
    if bptt and (ordered := as_text(examples)):
        rows = (len(ordered.text.tokens) + len(ordered.text)) // bptt
    fewest, most = (passes * rows // batch_size for passes in (TEXT_PASSES, PASSES))
    if has_text_preset:
        return max(min(planned, most), fewest, FEWEST_STEPS)
    return max(planned, most)
