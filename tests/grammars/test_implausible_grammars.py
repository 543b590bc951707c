import pytest

from gardenpath import Grammar, InputError, InputWarning
from gardenpath.grammars.files.rule_text import read_rules

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("text", "notation", "line", "cause"),
    [
        ("1 -> 2 a\n2 -> b", "unweighted", 1, "the number 1"),
        ("S -> A b ;\nA -> a ;", "unweighted", 1, "every rule ends in ;"),
        ("S -> A b.\nA -> a.", "unweighted", 1, "every rule ends in ."),
        ("S -> A b 12 1.0\nA -> a 7 1.0", "weight-last", 1, "a number before its weight"),
        ("S -> np\nnp -> np, x | x", "unweighted", 2, "not as the symbol np"),
        ("S -> A | [A]\nA -> a", "unweighted", 1, "not as the symbol A"),
        ("S -> a A?\nA -> a", "unweighted", 1, "not as the symbol A"),
        ("S -> [a b]", "unweighted", 1, "bracket and all"),
        ("S -> a\nA -> b\nB -> c", "unweighted", 1, "reaches 1 of 3 symbols"),
        ("S -> N 1.0\nN -> a 1.0\nants N 1.0", "weight-last", 3, "left side ants is in no other"),
        ("1\tS\ta\tthe main rule", "tab-weight-first", 1, "after the third column"),
        ("% start S\nS -> N[NUM=?n]\nN[NUM=?n] -> a", "unweighted", 2, "a feature grammar"),
        ("s --> np, vp.\nnp --> [dogs].", "unweighted", 1, "Prolog clauses"),
    ],
)
def test_an_implausible_reading_is_refused_unless_the_user_insists(text, notation, line, cause):
    with pytest.raises(InputError, match=r"--notation|--start") as raised:
        read_rules(text)
    assert cause in raised.value.cause
    assert raised.value.line == line
    assert read_rules(text, notation=notation).rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rule(s, [np, vp], 1.0).\nrule(np, [dogs], 1.0).", "Prolog"),
        ("s(X) :-\n  np(X),\n  vp(X).", "Prolog"),
        ("S -> a # 1\nS -> b # 2", "--notation hash or --notation unweighted"),
        ("S => A B 1.0\nA => a 1.0", "expected a rule"),
        ("S ; 0.6\nA ; 0.4\nS -> A ; 1\nA -> a ; 1", "but found: S ; 0.6"),
    ],
)
def test_other_syntax_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_rules(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("S -> ( S )\nS -> ( )", "( )"),
        ("S -> 0 S 1 [0.5]\nS -> 0 1 [0.5]", "0 1"),
        ("S -> a .\nS -> b .\n. -> !", "a b !"),
        ("S -> N N 1.0\nN -> S. 0.5\nN -> A+ 0.5", "S. A+"),
        ("S -> a : 0.5\nS -> b 0.5\n: -> ; 1.0", "a b ;"),
        ("s --> np b\nnp --> a", "a b"),
        ("S -> 'x[a=b]'", "x[a=b]"),
    ],
)
def test_what_only_looks_odd_is_read(text, words):
    assert Grammar.from_string(text).words == set(words.split())


def test_a_line_with_neither_arrow_nor_weight_is_read_with_a_warning():
    with pytest.warns(InputWarning, match="line 2: read lines without an arrow as rules for N"):
        assert Grammar.from_string("S -> N b\nN ants").words == {"ants", "b"}


def test_a_better_start_symbol_is_named():
    text = "N -> a\nV -> b\nVP -> V S | V\nS -> N VP"
    with pytest.warns(InputWarning, match="N reaches 1 of 4 symbols, but S reaches 4"):
        assert read_rules(text).start == "N"
    assert read_rules(text, start="N").start == "N"


def test_what_is_left_out_is_counted():
    text = "# why\nweight lhs rhs\n1\tS\ta\t2\n0\tS\tb\t# how"
    expected = {"comments": 2, "headings": 1, "further columns": 1, "rules of weight 0": 1}
    assert read_rules(text).left_out == expected
