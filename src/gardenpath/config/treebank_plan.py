"""What the jobs that get and prepare treebanks read and are told."""

from functools import cached_property
from pathlib import Path
from typing import Any

from gardenpath.config.plan import Plan
from gardenpath.tracking.fingerprints import digest
from gardenpath.tracking.locators import locate
from gardenpath.tracking.records import JobInputs, job
from gardenpath.treebanks import splitting as treebank_files
from gardenpath.treebanks.public import PUBLIC
from gardenpath.treebanks.sources import texts


class TreebankPlan:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.config = plan, plan.config

    def file(self, treebank: str, name: str) -> str:
        return f"{self.plan.build}/treebanks/{treebank}/{name}.json"

    def corpus_file(self, treebank: str, objective: str) -> str:
        return self.file(treebank, f"{objective}/corpus")

    def documents_file(self, treebank: str, objective: str) -> str:
        return self.file(treebank, f"{objective}/documents")

    @cached_property
    def contents(self) -> dict[str, str]:
        """What identifies each treebank that is read from files, wherever they lie."""
        found = {}
        for name, entry in self.config.treebanks.items():
            public = PUBLIC[entry.source] if entry.source else None
            path = entry.file or (public.installed() if public else None)
            if public and (public.texts or not path):
                found[name] = public.texts or public.title
            elif path:
                chosen = texts(path, public.glob if public else entry.glob, [])
                found[name] = digest([(f.removeprefix(str(path)), text) for f, text in chosen])
        return found

    def split_treebank(self, wildcards: Any) -> JobInputs:
        entry, corpus = self.config.treebanks[wildcards.treebank], self.config.corpus
        if entry.grammar:
            sizes = corpus.model_dump(include={"train", "validation", "test"})
            sizes["train"] = entry.train_trees or sizes["train"]
            return job(
                "sampled_split",
                {"grammar": self.plan.grammar_file(entry.grammar)},
                sizes=sizes,
                max_words=corpus.max_words,
                **entry.model_dump(include={"seed", "punctuation", "hold_out"}),
            )
        content = locate(f"{wildcards.treebank} {self.contents[wildcards.treebank]}", entry.file)
        settings = entry.model_dump(include={*treebank_files.KEYS, "punctuation"})
        return job("split", {}, content=content, **settings)

    def prepare_treebank(self, wildcards: Any) -> JobInputs:
        name, entry = wildcards.treebank, self.config.treebanks[wildcards.treebank]
        is_supervised = wildcards.objective == "supervised"
        origin = f"Sampled from the grammar {entry.grammar}." if entry.grammar else "Your own."
        return job(
            "view",
            {"split": self.file(name, "split")},
            treebank=name,
            objective=wildcards.objective,
            max_words=entry.max_words if is_supervised else entry.unsupervised_max_words,
            test_max_words=entry.test_max_words if is_supervised else None,
            train_trees=entry.train_trees,
            origin=PUBLIC[entry.source].notice if entry.source else origin,
        )

    def portable_config(self) -> dict[str, Any]:
        """The plan's, with each treebank and pretrained model as a name and not a path."""
        values = self.plan.portable_config()
        for name, entry in values["treebanks"].items():
            own = entry["file"] and not entry["source"]
            entry |= {"file": Path(entry["file"]).name if own else None}
            entry |= {"content": self.contents.get(name)}
        for entry in values["models"].values():
            if Path(entry["encoder"].get("model", "")).is_absolute():
                entry["encoder"]["model"] = Path(entry["encoder"]["model"]).name
        if Path((values["probe"] or {}).get("pretrained") or "").is_absolute():
            values["probe"]["pretrained"] = Path(values["probe"]["pretrained"]).name
        return values
