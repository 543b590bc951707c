"""Generators and brute-force answers that several tests share."""

from fractions import Fraction
from pathlib import Path
from random import Random

from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, Word
from gardenpath.parsing.kinds import ParserKind, parser_names
from gardenpath.trees.tree import Tree

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT / "tests/data/reference"
KINDS = [ParserKind(name, binarise=side) for name in parser_names() for side in ("right", "left")]


def random_tree(random, length, words="ab"):
    """With unary chains, flat phrases and a preterminal over each word."""
    if length == 1 and random.random() < 0.75:
        return Tree("P", [random.choice(words)])
    cuts = sorted(
        random.sample(range(1, length), min(length - 1, random.choice([0, 1, 1, 1, 2, 3])))
    )
    sizes = [end - start for start, end in zip([0, *cuts], [*cuts, length], strict=True)]
    return Tree(random.choice("AB"), [random_tree(random, size, words) for size in sizes])


def finite_grammar(seed):
    """Acyclic and ambiguous, with ties, unary, empty, long and mixed rules."""
    random = Random(seed)
    names = ["S", "A", "B", "C"]
    rules = []
    for index, name in enumerate(names):
        symbols = [*names[index + 1 :], *names[index + 1 :], Word("a"), Word("b")]
        for _ in range(2):
            size = random.choice([2, 2, 3] if index == 0 else [0, 1, 1, 1, 2, 2])
            rhs = tuple(random.choice(symbols) for _ in range(size))
            rules.append(Rule(name, rhs, Fraction(random.choice([1, 1, 1, 2]))))
    return Grammar("S", rules)


def cyclic_grammar(seed):
    """With unary cycles, empty rules and useless symbols; derivations need not end."""
    random = Random(seed)
    symbols = ["S", "A", "A", "B", "B", "Dead", Word("a"), Word("a"), Word("b")]
    rules = [Rule("Unreached", (Word("c"),))]
    for name in "SAB":
        rules.append(Rule(name, (Word(random.choice("ab")),), Fraction(random.randint(1, 3))))
        for _ in range(random.randint(1, 3)):
            rhs = tuple(random.choices(symbols, k=random.choice([0, 1, 1, 2, 2, 3])))
            rules.append(Rule(name, rhs, Fraction(random.randint(1, 2))))
    return Grammar("S", rules)


def derivations(grammar, symbol, depth, max_words=99):
    """Every (probability, tree) no deeper than `depth`, by plain recursion."""
    if isinstance(symbol, Word):
        return [(1, symbol.text)]
    found = []
    for rule in grammar.expansions.get(symbol, []) if depth else []:
        rows = [(rule.probability, [])]
        for child in rule.rhs:
            options = derivations(grammar, child, depth - 1, max_words)
            rows = [(p * q, [*row, tree]) for p, row in rows for q, tree in options]
            rows = [(p, row) for p, row in rows if len(Tree("", row).words()) <= max_words]
        found += [(p, Tree(symbol, row)) for p, row in rows]
    return found


def parses_by_sentence(grammar, depth=9, max_words=99):
    table = {}
    for probability, tree in derivations(grammar, grammar.start, depth, max_words):
        table.setdefault(tree.words(), {})[tree] = probability
    return table


def likeliest(parses):
    return {tree for tree, probability in parses.items() if probability == max(parses.values())}
