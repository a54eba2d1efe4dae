"""The flags that bring in a user's table or log."""

import argparse
import sys
from pathlib import Path

from regtui.cli import console
from regtui.cli.parser import Parser
from regtui.concepts.concept import Concept, Files, Scenario
from regtui.data.tables.table import DataTable, select
from regtui.errors import InputError

_COLUMN_FLAGS = ("target", "feature", "exclude", "test", "group", "time")
_READING_FLAGS = {
    "no-header": "text or a workbook",
    "sheet": "a workbook",
    "encoding": "text",
}
"""Each with the kind of file that it is for."""
_MOST_LISTED = 60


def add_file_flags(parser: Parser, concept: Concept) -> None:
    needs = {scenario.needs.file for scenario in concept.scenarios if scenario.needs}
    if "log" in needs:
        about = "your own training log, or a folder of them; several are compared; - reads a pipe"
        parser.files_flag("log", about, "FILE")
    if "table" in needs:
        parser.flag("table", "your own table: text, a workbook or Parquet; - reads a pipe", "FILE")
        parser.flag("target", "the column to predict", "COL")
        parser.flag("feature", "a column to predict from; may be repeated", "COL", repeated=True)
        parser.flag("exclude", "a column to leave out; may be repeated", "COL", repeated=True)
        parser.flag("test", "for the leaks tab only: a table of test rows", "FILE")
        parser.flag("group", "the column that says who a row belongs to", "COL")
        parser.flag("time", "the column that says when a row happened", "COL")
        parser.flag("no-header", "the table's first row is data, not names")
        parser.flag("sheet", "the sheet of a workbook, if not its first", "NAME")
    if needs:
        parser.flag("encoding", "your file's encoding, such as cp1251 or shift-jis", "NAME")


def _table(path: str, flags: argparse.Namespace) -> DataTable:
    from regtui.data.tables.read import read_table

    with console.progress(f"Reading {Path(path).name}") as tick:
        return read_table(
            Path(path).expanduser(),
            no_header=getattr(flags, "no-header"),
            sheet=flags.sheet,
            encoding=flags.encoding,
            tick=tick,
        )


def piped_flags(flags: argparse.Namespace) -> list[str]:
    """The names of the flags that read standard input."""
    tables = [name for name in ("table", "test") if getattr(flags, name, None) == "-"]
    return ["log"] * ("-" in (getattr(flags, "log", None) or ())) + tables


def load_files(flags: argparse.Namespace, live: bool) -> Files:
    """With `live`, a log is waited for until its first curve, and a pipe is read no further."""
    given = {name: value for name, value in vars(flags).items() if value not in (None, False)}
    piped = piped_flags(flags)
    if piped[1:]:
        raise InputError(f"--{piped[0]} and --{piped[1]} cannot both read standard input")
    files = _files(flags, set(given), live)
    if piped:
        console.take_back_keyboard()
    return files


def _logs(flags: argparse.Namespace, live: bool) -> Files:
    from regtui.data.logs.read import read_logs

    if not all(flags.log):
        raise InputError("--log needs the name of a file or a folder")
    paths = [Path(path).expanduser() for path in flags.log]
    doing = f"Reading {paths[0].name if len(paths) == 1 and paths[0].name else 'the logs'}"
    if "-" in flags.log:
        doing = "Waiting for a validation curve" if live else "Reading standard input"
    with console.progress(doing) as tick:
        log = read_logs(
            paths,
            encoding=flags.encoding,
            metric=flags.metric,
            tick=tick,
            live=live,
            waiting=_say_waiting if live and console.is_terminal(sys.stderr) else None,
        )
    return Files(log=log)


def _say_waiting(lack: str) -> None:
    console.complain(lack)
    console.complain("it is new, so regtui waits for its first check; Ctrl+C gives up")


def _files(flags: argparse.Namespace, given: set[str], live: bool) -> Files:
    if "log" in given:
        return _logs(flags, live)
    if "table" not in given:
        if stray := [name for name in (*_COLUMN_FLAGS, *_READING_FLAGS) if name in given]:
            raise InputError(f"--{stray[0]} needs --{'table' if 'table' in flags else 'log'} FILE")
        return Files()
    table = _table(flags.table, flags)
    test = _table(flags.test, flags) if "test" in given else None
    used = table.flags + (() if test is None else test.flags)
    for name, kind in _READING_FLAGS.items():
        if name in given and f"--{name}" not in used:
            raise InputError(f"--{name} is only for {kind}, and {table.short_name} is not that")
    return Files(
        select(
            table,
            flags.target,
            flags.feature or (),
            flags.exclude or (),
            flags.group,
            flags.time,
            test,
        )
    )


def scenario_for(concept: Concept, files: Files, asked: str | None) -> Scenario | None:
    """The scenario that shows the user's file. With a table, `kfold` means `table-kfold`."""
    own = [s for s in concept.scenarios if s.needs and s.available(files)]
    if asked is None:
        return own[0] if own else None
    wanted = asked.strip().lower()
    found = next((s for s in own if wanted in (s.name, s.repeats or s.name)), None)
    if own and not found:
        names = ", ".join(s.repeats or s.name for s in own)
        raise InputError(f"scenario cannot be {asked!r} with your own file; it can be {names}")
    if not own and (
        lacking := [s.needs for s in concept.scenarios if s.needs and s.name == wanted]
    ):
        raise InputError(f"the scenario {wanted} needs --{lacking[0].file} FILE")
    return found


def require_columns(scenario: Scenario, files: Files) -> None:
    """Where there is no picker to ask with, refuse and list the columns."""
    if files.table is None or not (role := scenario.unchosen(files)):
        return
    names = [column.name for column in files.table.table.columns]
    listed = ", ".join(names[:_MOST_LISTED]) + (", ..." if len(names) > _MOST_LISTED else "")
    wanted = "--target COL" if role == "target" else "exactly one --feature COL"
    raise InputError(f"give {wanted}; {files.table.table.short_name} has the columns {listed}")
