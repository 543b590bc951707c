import gzip
import zipfile

import pytest

from gardenpath import InputError, InputWarning, Tree, read_treebank, write_treebank

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = "(S (NP (N café)) (VP (V opens)))"


@pytest.fixture
def read(write):
    return lambda text, **options: list(map(str, read_treebank(write("t.mrg", text), **options)))


@pytest.mark.parametrize(
    "tree",
    [
        CLEAN,
        f"  {CLEAN}  # logprob -1 (tied",
        f"( {CLEAN} )",
        f"(ROOT{CLEAN})",
        "(TOP\n  (S\n    (NP (N café))\n\n    (VP (V\n opens))\n  )\n)",
        "(\n(S\n  (NP (N café))\n  (VP (V opens)))\n)",
        "(ROOT\n(S\n(NP (N café))\n(VP (V opens))))",
        "( (S\n(NP (N café))\n(VP (V opens))))",
        "(S (NP (N café))\n(VP (V opens)))\n",
        "( (S (NP-SBJ-1 (N café))\n     (VP=2 (V opens) (NP (-NONE- *-1)))))",
        "( (S (NP-SBJ *pro*) (NP (N café)) (C 0) (VP (V opens) (NP *T*-1)))\n  (ID 1_text;JP))",
        f"( (CODE <P_1>))\n( (META (CODE a b)) {CLEAN} (ID text,1.2))",
        f"# sent (1\n*x* notice\n<S ID=1>\n/* a\n(block) */\n;; more\n{CLEAN}\n</S>",
        "(S (NP (N café {café})) (VP (V opens {open})))",
    ],
)
def test_every_layout(read, tree):
    assert read(f"{tree}\n{tree}\n") == [CLEAN] * 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_every_encoding(read, encoding):
    assert read(gzip.compress(f"{CLEAN}\r\n".encode(encoding))) == [CLEAN]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(S (L -LRB-) (L \\() (R \\)) (CD 1\\/2))", ("-LRB-", "(", ")", "1\\/2")),
        ("(S (SYM \\) (N a))", ("\\", "a")),
        ("(S (N a) (SYM \\))", ("a", "\\")),
        ("(S (NP the dog) barks)", ("the", "dog", "barks")),
        ("(E (E (ID x)) (Op *) (E (ID y)))", ("x", "*", "y")),
        ("(S (NP (# #) (CD 1)) (SYM *))", ("#", "1", "*")),
    ],
)
def test_words(write, text, words):
    assert [tree.words() for tree in read_treebank(write("t", text))] == [words]


@pytest.mark.parametrize(
    ("text", "style", "words"),
    [
        ("(S (NP (NNP New York)) (VP (VBZ is)))", "one word", ("New York", "is")),
        ("(S (NP (n Dogs dog)) (VP (v barked bark)))", "a word and its lemma", ("Dogs", "barked")),
        ("(S (NP the dog) (VP barks))", "separate words", ("the", "dog", "barks")),
    ],
)
def test_a_guess_about_leaves_is_stated_and_can_be_overridden(write, text, style, words):
    with pytest.warns(InputWarning, match=f"as {style}; --leaves"):
        [tree] = read_treebank(write("t", text))
    assert tree.words() == words
    [tree] = read_treebank(write("t", text), leaves="words")
    assert len(tree.words()) == sum(token[0] != "(" for token in text.split())


def test_options_keep_what_is_dropped(read):
    text = "( (S (NP-SBJ (-NONE- *)) (V go)))"
    keep = {"keep_empty": True, "keep_function_tags": True, "keep_wrapper": True}
    assert read(text, **keep) == ["(TOP (S (NP-SBJ (-NONE- *)) (V go)))"]
    assert read("( (S (V go)) (PU .))") == ["(TOP (S (V go)) (PU .))"]


@pytest.mark.parametrize(
    "layout", [str, lambda t: f"( {t})", lambda t: t.replace(" (VP", "\n  (VP")]
)
@pytest.mark.parametrize("second", [CLEAN[:-1], CLEAN + ")", CLEAN[:20] + "(" + CLEAN[20:]])
@pytest.mark.parametrize("fourth", [CLEAN[:-1], CLEAN + ")"])
def test_a_bad_tree_never_swallows_its_neighbours(write, layout, second, fourth):
    trees = [layout(tree) for tree in (CLEAN, second, CLEAN, fourth, CLEAN)]
    path = write("t.mrg", "\n".join(trees))
    with pytest.raises(InputError) as raised:
        read_treebank(path)
    assert (raised.value.file, raised.value.line) == (str(path), 2 + trees[0].count("\n"))
    with pytest.warns(InputWarning, match="skipped 2 malformed trees"):
        assert list(map(str, read_treebank(path, skip_malformed=True))) == [CLEAN] * 3


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{CLEAN}\nstray words\n{CLEAN}", 2, "'stray' stands outside"),
        ("(S (N a)))\n  ((V b)", 1, "closing bracket stands outside"),
        ("", None, "holds no trees"),
        (b"\x1f\x8b\x08 cut", None, "damaged gzip"),
    ],
)
def test_bad_input_names_its_line(read, text, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read(text)
    assert raised.value.line == line


def test_5000_levels(read):
    deep = "(A (P a)\n " * 5000 + "(P b)" + ")" * 5000
    assert read(deep) == [deep.replace("\n", "")]


def test_folders_and_zips(write, tmp_path):
    files = {
        "b/2.mrg": "(S (N b))",
        "a.PTB": "(S (N a))",
        "c.txt": "(S (N c))",
        "b/._2.mrg": "junk",
    }
    with zipfile.ZipFile(tmp_path / "bank.zip", "w") as archive:
        for name, text in files.items():
            write(f"bank/{name}", text)
            archive.writestr(name, text)
    for source in tmp_path / "bank", tmp_path / "bank.zip":
        with pytest.warns(InputWarning, match=r"skipped 1 files \(1 .txt\)"):
            assert [tree.words() for tree in read_treebank(source)] == [("a",), ("b",)]
        with pytest.warns(InputWarning, match="skipped 2 files"):
            assert [tree.words() for tree in read_treebank(source, glob="*.txt")] == [("c",)]
        with pytest.raises(InputError, match="no file matches"):
            read_treebank(source, glob="*.xml")


def test_what_we_write_reads_back(tmp_path):
    trees = [
        Tree("S", [Tree("N", [word]), Tree("E")]) for word in ("a b", "(", ")", "\\", "\\)", "#")
    ]
    write_treebank(tmp_path / "t.mrg.gz", trees)
    assert list(read_treebank(tmp_path / "t.mrg.gz", keep_empty=True)) == trees
