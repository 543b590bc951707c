"""Which tables a config yields, the parts that each is gathered from, and their subjects."""

from gardenpath.claims.catalogue import checks
from gardenpath.config.outputs.ceilings import CEILING_TABLES, language_kinds, treebank_kinds
from gardenpath.config.outputs.experiments import experiment_rows
from gardenpath.config.outputs.trainings import Trainings
from gardenpath.config.outputs.treebanks import comparisons, swept_pairs, views
from gardenpath.config.schema import Config
from gardenpath.reporting.table_catalogue import TABLES

Parts = dict[str, list[str]]  # by table, their paths under build/<name>/data/, without `.csv`


def table_parts(trainings: Trainings) -> Parts:
    """The parts of each table that has any, in the catalogue's order."""
    config = trainings.config
    parts = _on_grammars(trainings) | _on_treebanks(trainings)
    on_grammars = [f"scores/{name}/{model}" for name, model in config.pairs()]
    on_trees = config.pairs("treebanks")
    on_treebanks = [f"treebank_runs/{name}/{model}" for name, model in on_trees]
    parts["trained_vs_ceiling"] = on_grammars + on_treebanks
    parts["validations"] = [
        f"{folder}/{name}/{model}"
        for folder, pairs in (("curves", config.pairs()), ("treebank_curves", on_trees))
        for name, model in pairs
        if config.models[model].steps != 0
    ]
    is_wanted = {
        "model_settings": parts["trained_vs_ceiling"],
        "trained_gates": trainings.source_of_gates(),
        "experiments": experiment_rows(trainings),
        "probes": config.probe,
        "segmentation": config.segmentation,
        "perplexities": config.language_model,
        "word_vectors": config.language_model,
        "reranking": config.reranking,
        "role_labelling": config.role_labelling,
        "garden_path_words": config.garden_path,
    }
    parts |= {table: [table] for table in is_wanted if is_wanted[table]}
    if config.claims.theorems:
        fixed = "ceilings_right_influenced", "example_trees", "example_gates", "table_1"
        parts |= {table: [table] for table in fixed}
        parts |= {table: [f"surveys/{table}"] for table in CEILING_TABLES}
    parts["claims"] = [f"claims/{name}" for name in checks() if _is_judged(name, config, parts)]
    return {table: parts[table] for table in TABLES if parts.get(table)}


def exact_parts(parts: Parts) -> Parts:
    """Those in which no network has a part."""
    exact = {table: names for table, names in parts.items() if TABLES[table].exact}
    wanted = [f"claims/{name}" for name, check in checks().items() if check.kind == "exact"]
    claims = [name for name in parts.get("claims", []) if name in wanted]
    return exact | {"claims": claims} if claims else exact


def _is_judged(name: str, config: Config, parts: Parts) -> bool:
    check = checks()[name]
    if check.kind == "experiment":
        return bool(config.hypotheses) if name == "hypotheses" else name in parts
    is_wanted = config.claims.theorems if check.kind == "exact" else bool(config.pairs())
    return is_wanted and all(parts.get(table) for table in check.tables)


def _on_grammars(trainings: Trainings) -> Parts:
    config, traits, pairs = trainings.config, trainings.traits, trainings.config.pairs()
    return {
        "grammars": [f"grammars/{grammar}" for grammar in config.grammars],
        "ceilings": [f"ceilings/{grammar}" for grammar in config.grammars],
        "language_ceilings": [
            f"language_ceilings/{name}" for name in config.grammars if language_kinds(config, name)
        ],
        "trained_summary": [f"summaries/{g}/{m}" for g, m in pairs],
        "cross_entropy": [f"entropies/{g}/{m}" for g, m in pairs if traits[m].generative],
        "distance_counts": [f"counts/{g}/{m}" for g, m in pairs if traits[m].has_distances],
    }


def _on_treebanks(trainings: Trainings) -> Parts:
    treebanks, pairs = trainings.config.treebanks, trainings.config.pairs("treebanks")
    return {table: [f"studies/{table}"] for table in comparisons(trainings)} | {
        "treebanks": [f"treebanks/{name}/{objective}" for name, objective in views(trainings)],
        "readiness": [f"readiness/{name}/{model}" for name, model in pairs],
        "treebank_ceilings": [
            f"treebank_ceilings/{name}" for name in treebanks if treebank_kinds(trainings, name)
        ],
        "published_parsers": [
            f"published_scores/{name}"
            for name, entry in treebanks.items()
            if entry.experiment == "dependency-parsers" and name in dict(pairs)
        ],
        "published_scores": [
            f"published_scores/{name}"
            for name, objective in views(trainings)
            if objective == "unsupervised" and treebanks[name].source in ("penn", "penn-sample")
        ],
    }


def subjects(trainings: Trainings) -> set[str]:
    """What the trainings are about. A figure that names a subject is drawn only if it is here."""
    config = trainings.config
    present = {experiment for experiment, *_ in experiment_rows(trainings)}
    if "losses_by_part" in comparisons(trainings):
        present.add("lookaheads")
    if any(config.models[model].kind.builds_dependencies for _, model in swept_pairs(trainings)):
        present.add("dependency lookaheads")
    if any(config.models[model].readouts for _, model in swept_pairs(trainings)):
        present.add("searches")
    if any(objective == "unsupervised" for _, objective in views(trainings)):
        present.add("unsupervised")
    for name, model in config.pairs():
        grammar = config.grammars[name]
        chains = grammar.branching if grammar.is_plain_g else None
        other = "treebank grammars" if grammar.treebank else "other"
        present.add(chains if chains in ("right", "balanced") else other)
        if chains == "right" and config.claims.theorems:
            present.add("theorems")
        if beams := [readout.beam for readout in config.models[model].readouts]:
            present.add("beams" if max(beams) > 1 else "builders")
    return present
