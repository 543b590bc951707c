"""Every command takes a file for the same thing: trees, a grammar, sentences, or none of them."""

import gzip
import io
import json

import pytest
from support.column_files import LAYOUTS, TREES, column_text

import gardenpath as gp
from gardenpath.api.models.training_data import training_data
from gardenpath.grammars.files.file_kinds import guess_text_format

WORDS = [list(tree.words()) for tree in TREES]
BRACKETS = "(S (N Snow) (V melts))\n(S\n  (N Ice)\n  (V melts))\n"
BLANKED = "1\t_\t_\tX\t_\t_\t2\tnsubj\t_\t_\n2\t_\t_\tX\t_\t_\t0\troot\t_\t_\n\n" * 3

TABLES = {
    "tagged": "Snow\tNN\nmelts\tVBZ\n",
    "lower-case tags": "snow\tnoun\nmelts\tverb\n\nice\tnoun\n",
    "entities": "-DOCSTART- -X- O O\n\nOslo NNP B-NP B-LOC\nfroze VBD B-VP O\n. . O O\n",
    "two spaced columns": "Oslo B-LOC\nfroze O\n\nIt O\nthawed O\n",
    "coreference": "d 0 0 Ice NN (TOP(S(NP*) -\nd 0 1 melts VBZ (VP*))) -\n",
    "numbered words": "1 snow\n2 melts\n\n1 ice\n2 cracks\n3 too\n",
    "eleven columns": "1\tGo\tgo\tV\t_\t_\t0\troot\t_\t_\t*\n2\ton\ton\tP\t_\t_\t1\tprt\t_\t_\t*\n",
    "roles": "1\tGo\tgo\tV\t_\t_\t0\troot\t_\t_\t_\t_\n2\ton\ton\tP\t_\t_\t1\tprt\t_\t_\t_\t_\n",
    "vertical": "<s>\nSnow\tsnow\tn\nmelts\tmelt\tv\n</s>\n<s>\nIce\tice\tn\n</s>\n",
    "a word a line": "Snow\nmelts\n\nIce\ncracks\n",
    "words and full stops": "Snow\nmelts\n.\nIce\ncracks\n.\n",
    "items": "item\tsentence\n1\tSnow melts\n",
    "items without a heading": "1\teasy\tSnow melts\n2\thard\tIce melts\n3\thard\tIce cracks\n",
    "csv": 'item,sentence\n1,"Well, snow melts"\n2,Ice melts\n',
    "csv with semicolons": "sentence;kind\nSnow melts;easy\nIce melts;hard\n",
    "json": '{"text": "Snow melts"}\n{"text": "Ice melts"}\n',
    "export": "#BOS 1\nEis\tNN\t--\tSB\t500\n#500\tS\t--\t--\t0\n#EOS 1\n",
}
SENTENCES = [
    "(see below)\nit rained\n",
    "(a) it rained\n(b) it snowed\n",
    "(It rained all day.)\n",
    "( Cheers . )\nthank you\n",
    "(See file: a (new) b)(See file: c)\n",
    "( ( 1 + 2 ) * 3 )\n( 4 )\n",
    "( ( ) )\n( )\n( a ( b ) )\n",
    "1 dog barks\n2 dogs bark\n3 dogs bark\n",
    "1 in every ten of the 20 left\n",
    "1,000 people came, he said\n2,500 left, she said\n",
    "yes , it rained\nno , it snowed\nwell , it hailed\n",
    'He said "no," twice\nShe said "yes," once\n',
    "it rained\tall day\nit snowed\nit hailed\n",
    "it\trained\nit\tsnowed\tall\tday\nthen\tit\thailed\n",
    "\tit rained\t\n\tit snowed\t\n\tit hailed\t\n",
    "I like NASA\nI like IBM\nwe like BMW\n",
    "the cat ran .\nthe dog ran .\n\nthe owl sat .\nthe hen sat .\n",
    "DT NN VBZ\nDT NNS VBP\n",
    "go -> there\nit rained\nit snowed\n",
    "yes\nno\nmaybe\n",
    "a\n\na\nb\n\nb\na\n",
]
GRAMMARS = [
    "S -> NP VP\nNP -> 'ice'\n  | 'snow'\n",
    "1 / 2 S --> a\n1 / 2 S --> b\n",
    "S\tNP VP\t1\nNP\tice\t1\nVP\tmelts\t1\n",
    "1 ROOT S .\n1 S NP VP\n2 NP ice\n1 VP melts\n",
    "S -> NN VB 1,0\nNN ice 0,5\nNN snow 0,5\nVB melts 1,0\n",
]


@pytest.fixture
def grammar(write):
    return write("g.pcfg", "S -> 'Snow' 'melts' | 'Ice' 'melts'\n")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained") / "model"
    gp.train("distance-lstm", [gp.Tree.from_string("(S (N Ice) (V melts))")], folder, steps=0)
    return folder


def records(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_given_columns_every_command_uses_the_words(cli, write, grammar, model, layout):
    file = write("data.txt", column_text(layout))
    for command in ["parse", grammar], ["predict", model]:
        found = records(cli(*command, file, "--json")[1])
        assert [record["sentence"].split() for record in found] == WORDS
    assert [r["words"] for r in records(cli("surprisal", grammar, file, "--json")[1])] == WORDS
    assert list(map(list, training_data(file, False, {}))) == WORDS
    assert [list(analysis.words) for analysis in gp.parse(grammar, file, cores=1)] == WORDS


def test_a_language_model_trains_on_the_words_of_columns(cli, write):
    file = write("data.tab", column_text("malt"))
    assert cli("train", file, "--model", "onlstm-lm", "--steps", 1, "-o", "m")[0] == 0
    assert gp.load_model("m").unknown_words(["melts", "nsubj"]) == ("nsubj",)


@pytest.mark.parametrize("trees", [BRACKETS, "Snow\tN\t2\nmelts\tV\t0\n\nIce\tN\t2\nmelts\tV\t0\n"])
def test_trees_may_come_in_a_folder_or_on_stdin(cli, write, grammar, model, monkeypatch, trees):
    folder = write("folder/trees.gz", gzip.compress(trees.encode())).parent
    for command in ["parse", grammar], ["predict", model]:
        for source in folder, "-":
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(trees.encode())))
            found = records(cli(*command, source, "--json")[1])
            assert [record["sentence"] for record in found] == ["Snow melts", "Ice melts"]


def test_a_header_makes_any_table_of_words_readable(cli, write, grammar):
    file = write("tagged.txt", "# global.columns = FORM XPOS\n" + TABLES["tagged"])
    assert cli("parse", grammar, file)[1] == "(S Snow melts)\n"


@pytest.mark.parametrize("table", TABLES)
def test_a_table_in_no_known_layout_is_refused_by_name(cli, write, grammar, model, table):
    file = write("folder/data.txt", TABLES[table])
    commands = [["parse", grammar], ["surprisal", grammar], ["predict", model], ["inspect"]]
    commands += [["train", "--model", "onlstm-lm", "-o", "m"], ["ceiling"], ["induce", "-o", "g"]]
    for arguments in [*([*command, file] for command in commands), ["inspect", file.parent]]:
        status, output, errors = cli(*arguments)
        assert (status, output) == (2, ""), arguments
        assert "data.txt, line " in errors and "looks like" in errors, arguments
    for command in "parse", "surprisal":
        forced = records(cli(command, grammar, file, "--format", "text", "--json")[1])
        assert len(forced) == len(TABLES[table].splitlines())


@pytest.mark.parametrize("text", SENTENCES)
def test_ordinary_sentences_are_read(cli, write, grammar, text):
    found = records(cli("parse", grammar, write("s.txt", text), "--json", "--cores", 1)[1])
    assert [r["sentence"].split() for r in found] == [line.split() for line in text.splitlines()]


@pytest.mark.parametrize("text", GRAMMARS)
def test_a_grammar_is_no_sentences(cli, write, grammar, model, text):
    for command in ["parse", grammar], ["surprisal", grammar], ["predict", model]:
        status, _, errors = cli(*command, write("rules.txt", text))
        assert status == 2 and "rules.txt: looks like a grammar" in errors


@pytest.mark.parametrize(
    "text",
    [
        "(S a (S a b) b)\n",
        "()  # no parse\n(S a b c)  # logprob -1.0\n",
        "Ice melts\n(S (N Ice) (V melts))\n",
        "7\tIce melts\t(S (N Ice) (V melts))\n",
        "( S ( N Ice ) ( V melts ) )\n",
    ],
)
def test_trees_are_told_however_they_are_laid_out(text):
    assert guess_text_format(text) == "treebank"


def test_a_treebank_without_its_words_can_only_be_inspected_and_scored(cli, write, grammar, model):
    columns, brackets = write("t.conllu", BLANKED), write("t.mrg", "(S (N _) (V _))\n")
    refused = [["parse", grammar], ["surprisal", grammar], ["predict", model], ["train", "-o", "m"]]
    refused += [["ceiling"], ["init", "--treebank"]]
    for file in columns, brackets:
        with pytest.raises(gp.InputError, match="the words are missing"):
            gp.parse(grammar, gp.read_treebank(file))
        for command in refused:
            status, _, errors = cli(*command, file)
            assert status == 2 and f"{file}: the words are missing" in errors
        status, _, errors = cli("inspect", file)
        assert status == 0 and "warning" in errors and "the words are missing" in errors
    assert "the words are missing" in cli("induce", brackets, "-o", "g")[2]
    assert cli("induce", brackets, "-o", "g", "--tags")[0] == 0
    assert cli("ceiling", brackets, "--tags")[0] == 0
    for function in gp.induce, gp.ceiling:
        with pytest.raises(gp.InputError, match="the words are missing"):
            function(brackets)
    assert json.loads(cli("score", columns, columns, "--json")[1])["las"] == 100
