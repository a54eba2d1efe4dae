"""The flags that say how to read a file, and a table that is piped in."""

import gzip
import io
import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from regtui.data.tables.read import read_table
from regtui.examples import ORDERS
from tests.driving import COMMAND, terminal_for

FIT = ("fit", "--target", "minutes", "--feature", "km")


def figures(result):
    status, out, err = result
    assert (status, err) == (0, "")
    return json.loads(out)["figures"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_piped_table_gives_the_files_figures(regtui, monkeypatch, pack):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(ORDERS.read_bytes()))))
    piped = figures(regtui(*FIT, "--table", "-", "--json"))
    assert piped == figures(regtui(*FIT, "--table", ORDERS, "--json"))


def test_no_script_can_read_standard_input_again(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a,b\n1,2\n")))
    table = read_table(Path("-"))
    assert (table.pandas_code, table.short_name) == ("", "standard input")


def test_the_app_opens_on_a_piped_table_and_hears_the_keyboard():
    line = f"cat {shlex.quote(str(ORDERS))} | {shlex.join([*COMMAND, *FIT])} --degree 3 --table -"
    with terminal_for(["sh", "-c", line]) as terminal:
        terminal.wait_for("q quit", 60)
        terminal.send("q")
        assert terminal.wait_exit(30) == 0


def test_without_a_terminal_a_piped_table_is_printed():
    run = subprocess.run(
        [*COMMAND, *FIT, "--table=-"], input=ORDERS.read_bytes(), capture_output=True
    )
    assert (run.returncode, run.stderr) == (0, b"") and b"minutes" in run.stdout


def test_no_header_and_encoding_apply_to_the_test_table_too(regtui, tmp_path):
    for name, first in (("train", 0), ("test", 40)):
        rows = (
            f"{k * k % 17},{'да' if k % 2 else 'нет'},{k}.5\n" for k in range(first, first + 40)
        )
        (tmp_path / name).write_bytes("".join(rows).encode("cp1251"))
    tables = ("--table", tmp_path / "train", "--test", tmp_path / "test")
    flags = ("--target", "column1", "--no-header", "--encoding", "cp1251", "--json")
    assert figures(regtui("leaks", *tables, *flags))["rows"] == 40


def test_a_log_takes_an_encoding(regtui, tmp_path):
    (log := tmp_path / "log.csv").write_bytes("epoch,val_损失\n0,3\n1,2\n2,1\n".encode("gbk"))
    status, out, _ = regtui("stop", "--log", log, "--encoding", "gbk", "--print")
    assert status == 0 and "val_损失" in out and "gbk" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("fit", "--sheet", "A"), "--sheet needs --table FILE"),
        (("fit", "--no-header"), "--no-header needs --table FILE"),
        (("stop", "--encoding", "gbk"), "--encoding needs --log FILE"),
        ((*FIT, "--table", ORDERS, "--sheet", "A"), "--sheet is only for a workbook"),
        (("leaks", "--table", "-", "--test", "-"), "cannot both read standard input"),
    ],
)
def test_a_flag_that_would_do_nothing_is_refused(regtui, arguments, cause):
    status, _, err = regtui(*arguments)
    assert status == 2 and cause in err
