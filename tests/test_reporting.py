import csv

from hypothesis import given
from hypothesis import strategies as st

from gardenpath.pipeline.publishing import publish
from gardenpath.reporting.csv_files import guarded, read_rows, unguarded, write_rows
from gardenpath.reporting.tables import read_table
from gardenpath.reporting.typesetting import latex_table, markdown_table


@given(st.text(alphabet="'=+-@1a."))
def test_guarding_a_cell_loses_nothing(text):
    assert unguarded(guarded(text)) == text


def test_words_stay_text_in_csv(tmp_path):
    rows = [
        {"word": word, "grammar": "007", "gate": "-0.5"} for word in ("=1+1", "NA", "inf", 'a,"b')
    ]
    write_rows(tmp_path / "t.csv", rows)
    assert next(csv.DictReader((tmp_path / "t.csv").open()))["word"] == "'=1+1"
    assert read_rows(tmp_path / "t.csv") == rows
    table = read_table(tmp_path / "t.csv")
    assert list(table.word) == ["=1+1", "NA", "inf", 'a,"b']
    assert (table.grammar[0], table.gate[0]) == ("007", -0.5)


def test_words_stay_text_in_markdown_and_latex():
    rows = [{"a_b": "<b>|\\input{x}$", "score": "0.12345"}]
    assert markdown_table(rows).splitlines()[2] == r"| \<b\>\|\\input{x}\$ | 0.123 |"
    assert (
        r"\textless{}b\textgreater{}\textbar{}\textbackslash{}input\{x\}\$ & 0.123"
        in latex_table(rows)
    )


def test_publishing_prunes_only_its_own_files(write, tmp_path):
    results, receipt, source = tmp_path / "results", tmp_path / "receipt", str(write("source", "1"))
    outside, notes = write("outside", "mine"), write("results/notes.txt", "mine")
    publish({"a": source, "b": source}, results, receipt, complete=True)
    publish({"a": source}, results, receipt, complete=False)
    assert (results / "b").exists()
    manifest = results / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"a"', '"../outside"'))
    publish({"a": source}, results, receipt, complete=True)
    assert not (results / "b").exists()
    assert outside.exists()
    assert notes.exists()
