"""Generators and brute-force answers that several tests share."""

from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import networkx as nx

from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, Word
from gardenpath.parsing.kinds import ParserKind, parsers_of
from gardenpath.trees.dependencies import DependencyTree
from gardenpath.trees.tree import Tree

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT / "tests/data/reference"
KINDS = [
    ParserKind(name, binarise=side)
    for name in parsers_of(dependencies=False)
    for side in ("right", "left")
]


def random_tree(random, length, words="ab"):
    """With unary chains, flat phrases and a preterminal over each word."""
    if length == 1 and random.random() < 0.75:
        return Tree("P", [random.choice(words)])
    cuts = sorted(
        random.sample(range(1, length), min(length - 1, random.choice([0, 1, 1, 1, 2, 3])))
    )
    sizes = [end - start for start, end in zip([0, *cuts], [*cuts, length], strict=True)]
    return Tree(random.choice("AB"), [random_tree(random, size, words) for size in sizes])


def random_dependencies(random, length, words="ab", projective=True):
    """Any tree, with two labels and two tags; or the nearest projective one."""
    order = random.sample(range(1, length + 1), length)
    heads = {word: random.choice(order[:place] or [0]) for place, word in enumerate(order)}
    heads = [heads[word] for word in sorted(heads)]
    labels = [random.choice("AB") if head else "root" for head in heads]
    tree = DependencyTree(
        random.choices(words, k=length), heads, labels, random.choices("PQ", k=length)
    )
    return tree.projective() if projective else tree


def every_head_list(length):
    """The heads of every dependency tree over so many words."""
    for heads in product(range(length + 1), repeat=length):
        graph = nx.DiGraph((head, word) for word, head in enumerate(heads, 1))
        if heads.count(0) == 1 and nx.is_arborescence(graph):
            yield heads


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
