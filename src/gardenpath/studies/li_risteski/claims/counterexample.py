"""Definition 2.1 and Figure 1: the grammars are what the paper says they are."""

from fractions import Fraction
from itertools import product, starmap
from random import Random

import nltk

from gardenpath.ceilings.exact.trie import prefix_ceiling, staircase
from gardenpath.grammars.families import right_influenced
from gardenpath.grammars.files.grammar_files import read_grammar
from gardenpath.grammars.files.nltk_bridge import to_nltk
from gardenpath.grammars.normal_form import is_chomsky_normal_form
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule
from gardenpath.parsing.kinds import ParserKind
from gardenpath.pipeline.verdicts.catalogue import Check
from gardenpath.pipeline.verdicts.finding import (
    LI_RISTESKI,
    Finding,
    Outcome,
    both,
    judge,
    listed,
    remark,
    tally,
)
from gardenpath.pipeline.verdicts.inputs import Inputs
from gardenpath.studies.li_risteski.cases import DISTANCE, g_family, language

CHECK = Check(order=60, ids=("definition-2-1", "figure-1", "s11-chain-shapes"))


def check(inputs: Inputs) -> list[Finding]:
    family = [(m, gap, right_influenced(m, gap, s)) for m, gap, s in g_family(inputs.oracle_m)]
    second_parse = Rule("A1", ("Al2", "Ar2"))
    spoilt = [(m, gap, Grammar("S", [*g.rules, second_parse])) for m, gap, g in family]
    sentence = "True of {} grammars, by exact enumeration and NLTK's chart parser."
    definition = judge(
        "definition-2-1",
        "G(m, L') is in Chomsky normal form and has m sentences, each of probability 1/m, "
        "with one parse, which splits A_k after a_k (Figure 2).",
        paper=LI_RISTESKI,
        section="Definition 2.1, section 2.3",
        stated=tally(starmap(_is_as_defined, family), sentence),
        control=tally(starmap(_is_as_defined, spoilt), "With a second rule for A_1, true of {}."),
    )
    return [definition, _figure_1(read_grammar(inputs.coffee)), _chain_shapes(inputs)]


def _is_as_defined(m: int, gap: int, grammar: Grammar) -> bool:
    parser = nltk.ChartParser(to_nltk(grammar))
    prefix = tuple(f"a{i}" for i in range(1, m + gap + 2))
    expected = [(*prefix, f"c{k}") for k in range(1, m + 1)]
    weights = {sentence.words: sentence.weight for sentence in language(grammar)}
    splits = [[len(tree[0][0].leaves()) for tree in parser.parse(words)] for words in expected]
    return (
        is_chomsky_normal_form(grammar)
        and weights == dict.fromkeys(expected, Fraction(1, m))
        and splits == [[k] for k in range(1, m + 1)]
    )


def _figure_1(coffee: Grammar) -> Finding:
    sentences = language(coffee)
    steps = staircase(sentences, DISTANCE)
    top_down = staircase(sentences, ParserKind("top-down-unlabelled"))
    merged = {"PPcompany": "PP", "PPingredient": "PP", "Company": "Noun", "Ingredient": "Noun"}
    unsplit = [rule.renamed(lambda name: merged.get(name, name)) for rule in coffee.rules]
    plain = prefix_ceiling(language(Grammar(coffee.start, unsplit)), DISTANCE, 0)
    unsplit_detail = f"If both nouns share one category, the distance ceiling at 0 is {plain}."
    return judge(
        "figure-1",
        'The last word of "I drink coffee with milk / friends" changes the parse of earlier words.',
        paper=LI_RISTESKI,
        section="Figure 1, section 2.3",
        tables=("example_trees",),
        stated=Outcome(
            steps[0] < 1,
            f"On our grammar for the two sentences, from lookahead 0 up, the ceiling is "
            f"{listed(steps)} for distances and "
            f"{listed(top_down)} for unlabelled top-down parsers (S12).",
        ),
        control=Outcome(plain < 1, unsplit_detail),
    )


def _chain_shapes(inputs: Inputs) -> Finding:
    m, random = 5, Random(0)
    languages = [
        language(right_influenced(m, 1, lambda length: random.randint(1, length - 1)))
        for _ in range(inputs.random_cases)
    ]
    curves = {tuple(staircase(sentences, DISTANCE)) for sentences in languages}

    def at(lookaheads: list[int], name: str) -> Outcome:
        cases = product(languages, lookaheads)
        results = (prefix_ceiling(case, DISTANCE, k) == Fraction(1, m) for case, k in cases)
        return tally(results, f"{name} the ceiling is 1/m in {{}} settings.")

    return judge(
        "s11-chain-shapes",
        "The shapes of the chains, which Definition 2.1 leaves open, make no difference to the "
        "ceiling up to lookahead L' (S11).",
        stated=both(
            at([0, 1], f"With random shapes for the chains of G({m}, 1), up to lookahead 1"),
            remark(f"Beyond it, {len(languages)} shapes give {len(curves)} different curves."),
        ),
        control=at([m], "At lookahead m"),
    )
