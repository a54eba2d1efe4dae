"""`regtui examples`: copy the example table, log and lab to where they can be used."""

import os
from pathlib import Path

from regtui.cli import console
from regtui.cli.parser import Parser
from regtui.errors import InputError
from regtui.examples import ORDERS, TRAINING

_EXAMPLES = {
    ORDERS: "a table of deliveries, for --table",
    TRAINING: "a training log, for --log",
    ORDERS.with_name("lab.toml"): "a lab that uses both, for regtui tour",
}


def run_examples(arguments: list[str]) -> int:
    parser = Parser("regtui examples", "Copy the example table, log and lab into a folder.")
    about = "made if need be; by default, the current one"
    parser.add_argument("folder", nargs="?", metavar="FOLDER", type=Path, default=".", help=about)
    parser.flag("ascii", "use only 7-bit characters")
    flags = parser.read(arguments)
    theme = console.theme_for(flags.ascii)
    copies = {source: flags.folder / source.name for source in _EXAMPLES}
    there = {source: copy for source, copy in copies.items() if os.path.lexists(copy)}
    try:
        for source, copy in there.items():
            if not copy.is_file() or copy.read_bytes() != source.read_bytes():
                raise InputError(
                    f"{copy} differs from the example, so nothing was written; "
                    "name another folder: regtui examples FOLDER"
                )
        flags.folder.mkdir(parents=True, exist_ok=True)
        for source in copies.keys() - there.keys():
            copies[source].write_bytes(source.read_bytes())
    except OSError as error:
        raise InputError(f"cannot copy the examples to {flags.folder}: {error.strerror}") from None
    for source, copy in copies.items():
        print(theme.text(f"{'Kept ' if source in there else 'Wrote'} {copy}: {_EXAMPLES[source]}"))
    return 0
