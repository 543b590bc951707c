# The inputs and resources that several rules have in common.

from gardenpath.parsing.kinds import is_users_system
from gardenpath.pipeline.pages.figure_catalogue import figures
from gardenpath.pipeline.pages.outline import EVERYTHING


def source_of_grammar(grammar):
    if treebank := CONFIG.grammars[grammar].treebank:
        return f"{BUILD}/treebanks/{treebank}/split.json"
    is_a_file = grammar in SOURCES.grammars
    return by_content(f"{grammar}.pcfg", SOURCES.grammars[grammar]) if is_a_file else []


def corpus_of(data, model):
    if data in CONFIG.treebanks:
        return f"{BUILD}/treebanks/{data}/{TRAININGS.objective(model)}/corpus.json"
    return f"{BUILD}/corpora/{data}.json"


def documents_of(treebank, model):
    return f"{BUILD}/treebanks/{treebank}/{TRAININGS.objective(model)}/documents.json"


def text_of(data, model):
    reads_text = TRAININGS.reads_text(data, model)
    return f"{BUILD}/treebanks/{data}/unsupervised/text.json" if reads_text else []


def features_of(data, model):
    return [f"{BUILD}/features/{data}/{name}" for name in TRAININGS.features(data, model)]


def runs_of(data, model):
    """Every seed's training, and then its other read-outs if it has any."""
    stages = ["runs", "readouts"] if MODELS[model].readouts else ["runs"]
    return [f"{BUILD}/{stage}/{data}/{model}/seed-{seed}" for stage in stages for seed in SEEDS]


def trivial_counts():
    return [
        f"{BUILD}/treebanks/{name}/{objective}/trivial_counts.json"
        for name, objective in TRAININGS.views()
        if objective == "unsupervised"
        or (CONFIG.treebanks[name].grammar and not CONFIG.treebanks[name].any_length)
    ]


def all_bracket_counts():
    pairs = CONFIG.pairs("treebanks")
    trained = [f"{BUILD}/treebanks/{name}/counts/{model}.json" for name, model in pairs]
    return trained + trivial_counts()


def scores_behind(target):
    """The scores of all runs on grammars, if the target shows their exact match."""
    shown = OUTLINE.tables_of(target) if target in figures() else [target]
    if {EVERYTHING, "claims", "trained_summary", "trained_vs_ceiling"}.isdisjoint(shown):
        return []
    return [f"{DATA}/scores/{grammar}/{model}.csv" for grammar, model in CONFIG.pairs()]


def code_folder(model):
    """Where a user's own classes are. It is relative, so that a move reruns nothing."""
    return MODELS[model].code and os.path.relpath(MODELS[model].code)


def system_code(step, kinds):
    """The step's code and that of these parsers' systems, which are loaded by name."""
    kinds = list(kinds)
    users = [model for model in MODELS if is_users_system(MODELS[model].parser)]
    folders = [code_folder(model) for model in users if MODELS[model].kind in kinds]
    return code(step, *(kind.module for kind in kinds), folder=next(iter(folders), None))


def model_code(step, model):
    return code(step, *MODELS[model].spec.modules, folder=code_folder(model))


def model_needs(threads=1, length=1):
    """The resources of a job that runs the rule's model, for `length` times its usual minutes."""
    usual = CONFIG.training
    return needs(
        megabytes=lambda wildcards: MODELS[wildcards.model].megabytes or usual.megabytes,
        minutes=lambda wildcards: length * (MODELS[wildcards.model].minutes or usual.minutes),
        threads=threads,
        gpu=usual.device == "cuda",
    )


def tables_for(check):
    return [table for table in check.tables + check.optional_tables if table in PARTS]


def keys_for(check):
    """The values that a module of claims asks for, from its section of the config."""
    section = getattr(CONFIG, check.section, None)
    return {key: section if key == check.section else getattr(section, key) for key in check.keys}
