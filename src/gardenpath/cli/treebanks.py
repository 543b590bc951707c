"""The commands `induce` and `draw`."""

from argparse import Namespace

from gardenpath.cli import flags
from gardenpath.cli.flags import Commands, FileName, add_command, at_least, bound, keywords
from gardenpath.cli.output import emit


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "induce", _induce, "write the PCFG of treebanks")
    parser.add_argument("treebanks", metavar="TREEBANK", nargs="+", type=FileName)
    parser.add_argument("-o", "--output", metavar="FILE", required=True)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--unknown", action="store_true", help="smooth the words, so that new text has a parse")
    add("--tags", action="store_true", help="over parts of speech in place of words")
    add = parser.add_argument
    add("--horizontal", metavar="N", type=bound, help="sisters that a child knows; default: inf")
    add("--vertical", metavar="N", type=at_least(1), default=1, help="2 adds the parent's label")
    flags.add_treebank_options(parser)
    flags.add_encoding_option(parser)

    parser = add_command(
        commands, "draw", _draw, "draw a tree or a parser's steps as text, PDF, SVG or PNG"
    )
    add = parser.add_argument
    kinds = "a treebank, a grammar, a tree in brackets, or steps from predict --incremental"
    add("file", metavar="FILE", type=FileName, help=kinds)
    add("-o", "--output", metavar="FILE", help="default: text on stdout")
    add("--index", metavar="N", type=at_least(1), default=1, help="which tree, from 1")
    add("--sentence", metavar="TEXT", help="with a grammar: draw its best parse")
    add("--raw", action="store_true", help="keep empty elements and function tags")
    flags.add_file_options(parser)


def _induce(options: Namespace) -> None:
    from gardenpath.api.grammars import induce_file

    facts = induce_file(**keywords(options))
    emit(options, facts, "Wrote {rules} rules from {trees} trees to {file}.".format(**facts))


def _draw(options: Namespace) -> None:
    from gardenpath.api.trees import draw_file
    from gardenpath.plots.step_strip import steps_text
    from gardenpath.plots.tree_pictures import tree_text
    from gardenpath.trees.items import Steps

    drawn = draw_file(**keywords(options))
    text = options.output and f"Wrote {options.output}."
    if isinstance(drawn, Steps):
        emit(options, drawn.as_dict() | {"file": options.output}, text or steps_text(drawn))
    else:
        emit(options, {"tree": str(drawn), "file": options.output}, text or tree_text(drawn))
