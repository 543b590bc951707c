from gardenpath.models.spec import ModelSpec
from gardenpath.parsing.context import FULL
from support.model_cases import Case

NEURAL = {"name": "neural-pcfg", "nonterminals": 8, "preterminals": 8, "size": 16}
NEURAL |= {"learning_rate": 0.01}
COMPOUND = NEURAL | {"name": "compound-pcfg", "latent": 2, "embedding": 8, "hidden": 8}

CASES = {
    head["name"]: Case(ModelSpec(head=head, parser="chart"), [FULL], steps=120)
    for head in (NEURAL, COMPOUND)
}
