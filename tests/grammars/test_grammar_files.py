import gzip
import warnings
from fractions import Fraction

import nltk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

from gardenpath import Grammar, InputError, InputWarning, Rule, Word, from_nltk, read_grammar
from gardenpath.grammars.files.grammar_files import grammar_text
from gardenpath.grammars.files.rule_text import read_rules

pytestmark = pytest.mark.filterwarnings("error")

EXPECTED = Grammar(
    "S",
    [
        Rule("S", ("A", Word("é"), Word(",")), Fraction(3, 4)),
        Rule("S", (), Fraction(1, 4)),
        Rule("A", (Word("a"),)),
    ],
)
SPELLINGS = [
    "S -> A 'é' ',' [0.75] | [0.25]\nA -> \"a\" [1.0]",
    "# intro\n%start S\nA->'a'[1] # why\nS -> A 'é' ','[3/4]|ε [2.5e-1]",
    "S -> A 'é' ',' [0,75]  # why\n  | [0,25]\n// aside\nA -> ‘a’ [1]",
    "S -> A é , [0.5] | \\\n [25%]\nS -> A é , [0.25]\nA -> a [1]",
    "0.75 S --> A é ,\n0.25 S -->\n1 A --> a  # a remark",
    "0.75\tS\tA é ,\t2\n0.25\tS\t\n1\tA\ta",
    "weight\tlhs\trhs\n0.75\tS\tA é ,\n0.25\tS\tε\n1\tA\ta\t\t",
    '"0.75"\t"S"\t"A é ,"\n"0,25"\tS\tε\n1\t"A"\t"a"',
    "0.75 S A é ,\n0.25 S\n1 A a",
    "S\tA é ,\t0.75\nS\t\t0.25\nA\ta\t1",
    "S -> A é , ; 0.75\nS -> ; 0.25\nA -> a;1",
    "S -> A é , 0.75\nS -> 0.25\nA -> a 1 # why",
    "S → A é , (0.75) | ε (0.25)\nA → a (1)",
    "S -> A é , # 0.75\nS -> #0.25 # why\nA -> a # 1",
    "S -> A 'é' ',' : 3/4 | : 1/4\nA -> 'a':1",
    "S\nA -> a [1]\nS -> A é , [0.75] | [0.25]",
    "start: S\nA -> a 1.0\nS -> A é , 0.75\nS -> 0.25",
    "S ; 1.0\nA -> a ; 1.0\nS -> A é , ; 0.75\nS -> ; 0.25",
    "S 1.0\n1 A a\n0.75 S A é ,\n0.25 S",
    "Grammar\nS -> A é , 0.75\nS -> 0.25\nLexicon\nA\ta\t1.0",
    "0.75 S --> A é ,\n0.25 S -->\n1 A a",
    "S A é , 0.75\nS ε 0.25\nA a 1.0",
    "S A é , ; 0.75\nS ε ; 0.25\nA a ; 1",
    "0.75\tS\tA\t'é'\t','\n0.25\tS\tε\n1\tA\t'a'",
    "S -> A é , 0.75 # 1\nS -> 0.25 # 2\nA -> a 1 # 3",
    "S ::= A é , | A é , | A é ,|\nA ::= a",
]


def rules(text):
    return grammar_text(Grammar.from_string(text)).splitlines()[2:]


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_notation(text):
    assert Grammar.from_string(text) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_every_encoding(write, encoding, newline, pack):
    assert (
        read_grammar(write("g", pack(SPELLINGS[0].replace("\n", newline).encode(encoding))))
        == EXPECTED
    )


def test_our_bundled_grammar_reads_as_in_nltk():
    path = ROOT / "config/grammars/english.pcfg"
    assert from_nltk(nltk.PCFG.fromstring(path.read_text())) == read_grammar(path)
    assert from_nltk(nltk.PCFG.fromstring(grammar_text(read_grammar(path)))) == read_grammar(path)


def test_treebank_symbols():
    text = "QP -> # CD , ADVP|PRT '' [1]\n# -> '#' [1]\nCD -> 'CD' [1]\n, -> ',' [1]\n"
    text += "ADVP|PRT -> \"'s\" [1]\n'' -> \"''\" [1]\n# QP -> CD [1]\n#QP -> CD [1]"
    assert rules(text) == text.splitlines()[:6]


def test_what_nltk_prints_reads_back():
    symbol = nltk.Nonterminal
    theirs = nltk.PCFG(
        symbol("."),
        [
            nltk.ProbabilisticProduction(symbol("$"), ["1\\/2"], prob=1.0),
            nltk.ProbabilisticProduction(symbol("."), [symbol("$"), "'s"], prob=0.99999),
            nltk.ProbabilisticProduction(symbol("."), ["."], prob=1e-5),
        ],
    )
    assert Grammar.from_string(str(theirs)) == from_nltk(theirs)


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        ("S -> a [1] | b [3]", ["S -> 'a' [0.25]", "S -> 'b' [0.75]"], "line 1: the weights of S"),
        (
            "S -> 'a' [1]\nA -> Bb [1]",
            ["S -> 'a' [1]", "A -> Bb [1]"],
            "line 2: no rule expands Bb",
        ),
        ("S -> a S a | #", ["S -> 'a' S 'a' [0.5]", "S -> '#' [0.5]"], "read # as a word"),
        ("S -> a # remark", ["S -> 'a' [1]"], "read # as a comment"),
        ("S -> a , 1.0\n, -> , 1.0", ["S -> 'a' , [1]", ", -> ',' [1]"], "as a word in , -> ,"),
    ],
)
def test_doubtful_input_is_read_with_a_warning(text, expected, warning):
    with pytest.warns(InputWarning, match=warning):
        assert rules(text) == expected


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("S -> A [1]\nA -> 'a'\nA -> 'b' [1]", 2, "with a weight"),
        ("S -> A\nA -> 'a'\nA -> 'b' [1]", 1, "with a weight"),
        ("S -> 'a' | 'b' [1]", 1, "weight"),
        ("S -> A 0.5\nS -> b\nA -> a 1.0", 2, "with a weight"),
        ("S -> A [1]\n\nA 'a' [1]", 3, "but found: A 'a' [1]"),
        ("S -> 'a' [0.5] 'b' [0.5]", 1, "a | is missing"),
        ("S -> 'a' [0.5]\nS -> 'b [0.5]", 2, "never closed"),
        ("S -> 'a' [-0.5]", 1, "negative"),
        ("S -> 'a' [1/0]", 1, "divides by zero"),
        ("S -> 'a' [0.5.1]", 1, "weight"),
        ("S -> 'a' [nan]", 1, "weight"),
        ("S -> 'a' [1e999999999]", 1, "out of range"),
        ("S -> 'a' [1,500] | 'b' [20]", 1, "decimal or thousands"),
        ("S -> A A -> b", 1, "a second ->"),
        ("%start T\nS -> a", 1, "no rule expands the start symbol T"),
        ("S -> a 1\nS -> b 2", 1, "--notation weight-last or --notation unweighted"),
        ("1\t2\t3", 1, "--notation tab-weight-first or --notation tab-weight-last"),
        ("1.0\tS\ta\n#DIV/0!\tS\tb", 2, "with a weight"),
        ("hello there", 1, "expected a rule"),
        ("# nothing", None, "has no rules"),
        ("# gardenpath grammar, format 3\nS -> 'a' [1]", 1, "newer gardenpath"),
    ],
)
def test_bad_input_names_its_line(write, text, line, cause):
    with pytest.raises(InputError) as raised:
        read_grammar(write("g.txt", text))
    assert (raised.value.file.name, raised.value.line) == ("g.txt", line)
    assert cause in raised.value.cause


def test_a_flag_settles_the_notation(write):
    path = write("g", "S -> a 1")
    assert read_grammar(path, "unweighted").words == {"a", "1"}
    assert read_grammar(path, "weight-last").words == {"a"}


@pytest.mark.parametrize(
    ("text", "asked", "start", "reason"),
    [
        ("A -> a\nTOP -> A", None, "TOP", "a usual name for it"),
        ("A -> a\nB -> A", None, "A", "the first rule's"),
        ("A -> a\nROOT -> A\n%start A", None, "A", "declared in the file"),
        ("%start A\nA -> a\nB -> A", "B", "B", "as asked"),
    ],
)
def test_the_start_symbol(write, text, asked, start, reason):
    written = read_rules(text, start=asked)
    assert (written.start, written.start_reason) == (start, reason)


PIECES = [*"a'\"|#%;[]() \t\n\\,ε→“”1/", "->", "u0041", "[1]", "%start", "::=", "\ufeff", "\x85"]
texts = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
weights = st.fractions(min_value=Fraction(1, 10**6), max_value=5)
random_rules = st.builds(
    Rule, texts, st.lists(texts | texts.map(Word), max_size=3).map(tuple), weights
)


@settings(max_examples=600)
@given(st.lists(random_rules, min_size=1, max_size=3))
def test_any_grammar_reads_back_exactly(some_rules):
    grammar = Grammar(some_rules[-1].lhs, some_rules)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", InputWarning)
        assert Grammar.from_string(grammar_text(grammar)) == grammar
