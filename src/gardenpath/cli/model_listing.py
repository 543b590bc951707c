"""The command `models`."""

from argparse import Namespace
from itertools import groupby
from textwrap import fill, indent

from gardenpath.cli import flags
from gardenpath.cli.flags import Commands, add_command, keywords
from gardenpath.cli.output import Record, emit


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "models", _models, "list the models, or describe one")
    add = parser.add_argument
    add("name", nargs="?", metavar="NAME", help="a model, an encoder or a head")
    add("--preset", metavar="NAME", help="default: extended, treebanks, dependencies, unsupervised")
    flags.add_config_option(parser, "your own models")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--encoder", metavar="NAME", help="describe this encoder")
    part.add_argument("--head", metavar="NAME", help="describe this head")


def _models(options: Namespace) -> None:
    from gardenpath.api.models.catalogue import models

    records = models(**keywords(options))
    if options.name or options.encoder or options.head:
        for record in records:
            emit(options, record, _description(record))
    elif options.json:
        for record in records:
            emit(options, record, "")
    else:
        _list(records, "--config" if options.config else "--preset")


def _list(models: list[Record], flag: str) -> None:
    for source, group in groupby(models, key=lambda model: model["preset"]):
        rows = [["model", "parser", "encoder", "head"]]
        for model in group:
            head = f"{model['head']}: {model['description']}".removesuffix(": ")
            rows.append([model["name"], model["parser"], model["encoder"], head])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        print(f"With {flag} {source}:")
        for *cells, head in rows:
            print(*map(str.ljust, cells, widths), head, sep="  ")
        print()
    print("gardenpath models NAME describes one." if models else "There are no models.")


def _description(record: Record) -> str:
    import yaml

    from gardenpath.models.saved_models import settings_text

    if record["kind"] == "model":
        entry = yaml.safe_dump(record["entry"], default_flow_style=None, sort_keys=False, width=92)
        return f"As {record['preset']} has it:\n\n  {record['name']}:\n{indent(entry, '    ')}"
    settings = settings_text(record["defaults"]) or "none"
    defaults = fill(f"Settings, with their defaults: {settings}.", 96)
    body = indent(f"{record['description']}\n\n{defaults}", "  ")
    return f"The {record['kind']} {record['name']}:\n\n{body}\n"
