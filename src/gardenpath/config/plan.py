"""What each rule's jobs read and are told, for one config. The rules say what they write."""

from functools import cached_property
from pathlib import Path
from typing import Any

from gardenpath.claims.catalogue import checks
from gardenpath.config.schema import FAMILY_KEYS, Config
from gardenpath.config.user_grammars import entry_grammar
from gardenpath.grammars.files.grammar_files import grammar_text, read_grammar
from gardenpath.grammars.pcfg import Grammar
from gardenpath.locations import PRESETS
from gardenpath.parsing.kinds import ParserKind
from gardenpath.tracking.records import JobInputs, job, snapshot

# Modules of gardenpath.claims, in the order of claims.csv.
EXACT_CLAIMS = (
    "theorem_1",
    "theorem_2",
    "theorem_3",
    "theorem_4",
    "theorem_5",
    "counterexample",
    "table_1",
    "direction",
    "frameworks",
    "informal",
    "definitions",
    "scope",
    "mixture",
    "bags",
    "binding",
    "dirichlet",
)
# Functions of gardenpath.claims.ours.ceiling_tables, with the size that each takes from the config.
SURVEYS = {
    "ceilings_by_kind": "oracle_m",
    "ceilings_by_beam": "largest_m",
    "ceilings_of_f1": "largest_m",
    "ceilings_by_framework": "random_cases",
    "ceilings_by_builder": "oracle_m",
}
_CLAIMS_ON_CORPORA = ("theorem_1", "theorem_3", "theorem_5")


class Plan:
    """Each job method takes Snakemake's wildcards."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.build = f"build/{config.name}"
        # A job reads the parsed grammar, so neither a file's date nor its comments matter.
        self._snapshots = {
            name: _snapshot(entry_grammar(entry))
            for name, entry in config.grammars.items()
            if entry.file
        }

    def grammar_file(self, grammar: str) -> str:
        return f"{self.build}/grammars/{grammar}.pcfg"

    def corpus_file(self, grammar: str) -> str:
        return f"{self.build}/corpora/{grammar}.json"

    def data_file(self, *parts: str) -> str:
        return f"{self.build}/data/{'/'.join(parts)}.csv"

    @cached_property
    def coffee(self) -> str:
        return _snapshot(read_grammar(PRESETS / "grammars" / "coffee.pcfg"))

    def description(self, grammar: str) -> dict[str, Any]:
        entry = self.config.grammars[grammar]
        keys = {"family", "orientation", *FAMILY_KEYS.get(entry.family or "", ())}
        return entry.model_dump(include=keys)

    def portable_config(self) -> dict[str, Any]:
        """The resolved config without paths: a grammar file is its name and its rules' hash."""
        values = self.config.model_dump(mode="json", exclude={"preset"})
        for name, entry in self.config.grammars.items():
            kept = entry.model_dump(include={"models", "lookaheads"}) | self.description(name)
            if entry.file:
                kept |= {"file": Path(entry.file).name, "rules": Path(self._snapshots[name]).stem}
            values["grammars"][name] = kept
        for entry in values["training"], *values["models"].values():
            for key in "code", "megabytes", "minutes":  # these change no result
                entry.pop(key, None)
        return values

    def make_grammar(self, wildcards: Any) -> JobInputs:
        source = self._snapshots.get(wildcards.grammar)
        files = {"source": source} if source else {}
        return job("grammar", files, **self.description(wildcards.grammar))

    def make_corpus(self, wildcards: Any) -> JobInputs:
        files = {"grammar": self.grammar_file(wildcards.grammar)}
        return job("corpus", files, **self.config.corpus.model_dump())

    def compute_ceilings(self, wildcards: Any) -> JobInputs:
        grammar = wildcards.grammar
        kinds = [ParserKind("distance"), ParserKind("top-down"), ParserKind("top-down-unlabelled")]
        kinds += self._trained_kinds(grammar)
        return job(
            "ceilings",
            {"grammar": self.grammar_file(grammar), "corpus": self.corpus_file(grammar)},
            name=grammar,
            description=self.description(grammar),
            kinds=[vars(kind) for kind in dict.fromkeys(kinds)],
        )

    def language_ceiling_files(self) -> list[str]:
        """For every grammar but plain G: distances, and each kind of parser trained on it."""
        files = []
        for grammar, entry in self.config.grammars.items():
            if (entry.family, entry.orientation) != ("right-influenced", "forward"):
                kinds = dict.fromkeys([ParserKind("distance"), *self._trained_kinds(grammar)])
                names = ["+".join(vars(kind).values()) for kind in kinds]
                files += [self.data_file("language_ceilings", grammar, name) for name in names]
        return files

    def _trained_kinds(self, grammar: str) -> list[ParserKind]:
        return [self.config.models[m].kind for g, m in self.config.pairs() if g == grammar]

    def bound_language_ceiling(self, wildcards: Any) -> JobInputs:
        kind = {key: wildcards[key] for key in ("parser", "direction", "binarise")}
        files = {"grammar": self.grammar_file(wildcards.grammar)}
        effort = self.config.ceilings.model_dump()
        return job("language_ceiling", files, name=wildcards.grammar, **kind, **effort)

    def survey_ceilings(self, wildcards: Any) -> JobInputs:
        size = self.config.claims.model_dump(include={SURVEYS[wildcards.survey]})
        return job("survey", {}, name=wildcards.survey, **size)

    def check_surveys(self, wildcards: Any) -> JobInputs:
        return job("survey_claims", {name: self.data_file("surveys", name) for name in SURVEYS})

    def check_claim(self, wildcards: Any) -> JobInputs:
        module = checks()[wildcards.claim].module
        grammars = self.config.grammars if wildcards.claim in _CLAIMS_ON_CORPORA else {}
        files = {"coffee": self.coffee, "corpora": [self.corpus_file(name) for name in grammars]}
        sizes = self.config.claims.model_dump(exclude={"theorems"})
        return job("claim", files, [module], module=module, **sizes)

    def compute_examples(self, wildcards: Any) -> JobInputs:
        return job("examples", {"coffee": self.coffee})

    def tabulate_right_influenced(self, wildcards: Any) -> JobInputs:
        return job("right_influenced", {})


def _snapshot(grammar: Grammar) -> str:
    return snapshot(grammar_text(grammar), ".pcfg")
