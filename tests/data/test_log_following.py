"""`Logs.newer` keeps up with logs that grow, begin again, vanish or multiply."""

import errno
import gzip
import json
import os
import random
import shlex
import sys
from pathlib import Path

import pytest

from regtui.data.logs.read import read_logs
from regtui.data.logs.sources import folder, streams
from regtui.errors import InputError
from tests.data.log_writers import (
    CHATTER,
    CURVE,
    HEADER,
    VALID,
    VERSION,
    json_lines,
    metric_lines,
    printed,
    rows,
    scalars,
    write,
)
from tests.driving import COMMAND, terminal_for
from tests.logs import curve_of

FORMATS = {
    "table": (HEADER.encode(), lambda *span: rows(*span).encode()),
    "lines": (b"", lambda *span: json_lines(*span).encode()),
    "console": (b"", lambda *span: printed(*span).encode()),
    "long console": (CHATTER.encode(), lambda *span: printed(*span).encode()),
    "events": (VERSION, lambda first, end: scalars("val_loss", VALID[first:end], first)),
    "mlflow": (b"", lambda first, end: metric_lines(VALID[first:end], first).encode()),
}
each_format = pytest.mark.parametrize(("start", "part"), FORMATS.values(), ids=FORMATS)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "val_loss"


def begun(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_logs([path])


def append(path, content):
    with path.open("ab") as file:
        file.write(content.encode() if isinstance(content, str) else content)


def first(count):
    return dict(enumerate(VALID[:count]))


@each_format
def test_a_log_that_grows_in_any_pieces_never_shows_a_half_written_value(path, start, part):
    logs = begun(path, start + part(0, 3))
    rest, rng, seen = part(3, 8), random.Random(0), [first(3)]
    while rest:
        size = rng.randint(1, 9)
        append(path, rest[:size])
        rest = rest[size:]
        if grown := logs.newer():
            seen.append(curve_of(grown.default))
    assert seen == [first(count) for count in range(3, 9)]
    assert logs.newer() is None


@each_format
def test_a_log_that_is_emptied_and_outgrows_its_old_size_begins_again(path, start, part):
    logs = begun(path, start + part(5, 8))
    path.write_bytes(start + part(0, 7))
    grown = logs.newer()
    assert curve_of(grown.default) == first(7) and "began again" in grown.notes[0]


@each_format
def test_zeros_from_a_file_server_are_waited_out(path, start, part):
    logs = begun(path, start + part(0, 3))
    append(path, bytes(len(part(3, 5))) + part(5, 8))
    assert logs.newer() is None
    with path.open("r+b") as file:
        file.seek(len(start + part(0, 3)))
        file.write(part(3, 5))
    grown = logs.newer()
    assert (curve_of(grown.default), grown.notes) == (CURVE, ())


@pytest.mark.parametrize("name", ["table", "lines", "console", "long console"])
@pytest.mark.parametrize("rotation", ["rename", "copytruncate"])
def test_a_run_that_goes_on_after_rotation_keeps_its_past(path, name, rotation):
    start, part = FORMATS[name]
    logs = begun(path, start + part(0, 4))
    size = path.stat().st_size
    path.rename(path.with_suffix(".1"))
    assert logs.newer() is None
    path.touch()
    assert logs.newer() is None
    append(path, bytes(size if rotation == "copytruncate" else 0) + part(4, 8))
    *_, grown = filter(None, [logs.newer() for _ in range(streams.HOLE_LOOKS + 1)])
    assert curve_of(grown.default) == CURVE and "began again" in grown.notes[0]


def test_the_old_curve_stays_until_a_job_that_began_again_has_a_new_one(path):
    logs = begun(path, printed())
    path.write_text("Starting\nEpoch 0 loss: 2.0\n")
    assert logs.newer() is None
    append(path, "Epoch 0 val_loss: 3.0\n")
    assert curve_of(logs.newer().default) == {0: 3}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_json_that_is_written_again_whole_is_waited_for_and_has_not_begun_again(path, pack):
    def history(count):
        return pack(json.dumps({"val_loss": VALID[:count]}, indent=1).encode())

    logs = begun(path, history(3))
    path.write_bytes(history(8)[:-12])
    assert logs.newer() is None
    append(path, history(8)[-12:])
    grown = logs.newer()
    assert (curve_of(grown.default), grown.notes) == (CURVE, ())


def test_only_new_bytes_are_read(path):
    stream = streams.GrowingFile(path)
    path.write_text(CHATTER)
    assert b"".join(stream.pieces()) == CHATTER.encode()
    assert list(stream.pieces()) == []
    append(path, "more")
    assert list(stream.pieces()) == [b"more"]


def test_text_that_changes_no_curve_is_no_news_and_other_runs_stay_as_they_are(tmp_path):
    write(tmp_path, {"a": printed(0, 4), "b": printed(0, 4, shift=1)})
    logs = read_logs([tmp_path / "a", tmp_path / "b"])
    append(tmp_path / "a", "Saving a checkpoint\n")
    os.utime(tmp_path / "b", (1, 1))
    assert logs.newer() is None
    append(tmp_path / "a", printed(4, 8))
    grown = logs.newer()
    assert grown.runs[1] is logs.runs[1] and grown.following(logs).growing == {"a"}
    assert grown.notes == ()


def test_a_stale_file_handle_loses_nothing(path, monkeypatch):
    def stale(*_):
        raise OSError(errno.ESTALE, "Stale file handle")

    logs = begun(path, printed(0, 4))
    append(path, printed(4, 8))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fstat", stale)
        assert logs.newer() is None
    assert curve_of(logs.newer().default) == CURVE


def test_a_log_that_outgrows_the_limit_keeps_its_curve_and_says_so(path, monkeypatch):
    monkeypatch.setattr("regtui.data.logs.sources.text.MAX_STREAMED", 2**16)
    logs = begun(path, printed())
    append(path, CHATTER)
    grown = logs.newer()
    assert grown.runs == logs.runs and "No longer followed" in grown.notes[0]
    assert logs.newer() is None


def test_a_folder_gains_and_loses_runs_and_the_others_keep_their_labels(tmp_path):
    logs = read_logs([write(tmp_path, {"a/fit.csv": HEADER + rows()})])
    write(tmp_path, {"b/fit.csv": HEADER, "b/model.pt": "weights"})
    assert logs.newer() is None
    append(tmp_path / "b/fit.csv", rows(shift=1))
    grown = logs.newer()
    assert [run.label for run in grown.runs] == ["fit.csv", "b"] and grown.runs[0] is logs.runs[0]
    (tmp_path / "a/fit.csv").unlink()
    assert not any(logs.newer() for _ in range(folder.GONE_AFTER))
    assert [run.label for run in logs.newer().runs] == ["b"]


def test_a_log_that_is_rotated_in_its_folder_stays_one_run(tmp_path):
    logs = read_logs([write(tmp_path, {"job.log": printed(0, 4)})])
    (tmp_path / "job.log").rename(tmp_path / "job.log.1")
    write(tmp_path, {"job.log": printed(4, 8)})
    assert [(run.label, curve_of(run)) for run in logs.newer().runs] == [("job.log", CURVE)]


def test_a_later_checkpoint_or_event_file_carries_its_run_on(tmp_path):
    def files(step, start, end):
        history = [{"step": k, "eval_loss": VALID[k] + 1} for k in range(end)]
        return {
            f"hf/checkpoint-{step}/trainer_state.json": json.dumps({"log_history": history}),
            f"tb/x.tfevents.{step}": VERSION + scalars("val_loss", VALID[start:end], start),
        }

    logs = read_logs([write(tmp_path, files(9, 0, 4))])
    write(tmp_path, files(10, 4, 8))
    grown = logs.newer()
    assert [(run.label, len(curve_of(run))) for run in grown.runs] == [("hf", 8), ("tb", 8)]
    assert grown.notes == ()


@pytest.fixture
def pipe(monkeypatch):
    """The writing end of standard input."""
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as job:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield job


def test_a_live_pipe_is_read_up_to_its_first_curve_and_then_followed(pipe):
    waits = [b"Starting\n", printed(0, 2).encode()]

    def waiting(done, total):
        pipe.write(waits.pop(0) if waits else b"")

    logs = read_logs([Path("-")], live=True, tick=waiting)
    assert curve_of(logs.default) == first(2) and logs.newer() is None
    pipe.write((CHATTER * 2 + printed(2, 8)).encode()[:-1])  # more than a pipe holds
    pipe.close()
    *_, grown = filter(None, [logs.newer() for _ in range(40)])
    assert curve_of(grown.default) == CURVE


def test_a_live_pipe_that_ends_with_no_curve_is_refused(pipe):
    pipe.write(b"Traceback (most recent call last):\nKeyError: 'label'\n")
    pipe.close()
    with pytest.raises(InputError, match="standard input"):
        read_logs([Path("-")], live=True)


@pytest.mark.long
def test_the_app_opens_on_a_running_job_and_hears_the_keyboard(tmp_path):
    os.mkfifo(job := tmp_path / "job")
    line = f"cat {shlex.quote(str(job))} | {shlex.join(COMMAND)} stop --log -"
    with terminal_for(["sh", "-c", line]) as terminal:
        with job.open("wb", buffering=0) as output:
            output.write(printed(0, 3).encode())
            terminal.wait_for("q quit", 60)
            output.write(printed(3, 5).encode())
            terminal.wait_for("live at epoch 4", 30)
            terminal.send("q")
        assert terminal.wait_exit(30) == 0


@pytest.mark.parametrize(
    "start", ["", "Loading the data\n", "epoch 1 loss 0.9\nepoch 2 loss 0.8\n", "epoch,val_loss\n"]
)
def test_a_job_that_has_just_started_is_waited_for(tmp_path, monkeypatch, start):
    monkeypatch.setattr("regtui.data.logs.read._JOB_SECONDS", 0)
    path, lacks = tmp_path / "job.out", []
    path.write_text(start)

    def first_checks(lack):
        lacks.append(lack)
        line = "{},{}\n" if "," in start else "epoch {} val_loss {}\n"
        path.write_text(start + line.format(3, 0.7) + line.format(4, 0.6))

    run = read_logs([path], waiting=first_checks).default
    assert run.metrics[0].validation.values.tolist() == [0.7, 0.6]
    assert len(lacks) == 1 and "job.out" in lacks[0]


@pytest.mark.parametrize(
    ("text", "age"), [("Loading the data\n", 3600), ("town,size\nCork,3\nBray,4\n", 0)]
)
def test_an_old_file_or_a_table_of_data_is_not_waited_for(tmp_path, text, age):
    path = tmp_path / "job.out"
    path.write_text(text)
    os.utime(path, (0, path.stat().st_mtime - age))
    with pytest.raises(InputError, match="holds no"):
        read_logs([path], waiting=pytest.fail)
