"""A log gives the same curves from a file, a pipe, a folder, TensorBoard, MLflow or CatBoost."""

import gzip
import io
import json
import os
import random
import sys
import threading
import tracemalloc
from pathlib import Path

import pytest
from tensorboard.compat.proto.event_pb2 import Event

from regtui.data.logs.read import read_logs
from regtui.data.logs.sources import events, finding, folder, text
from regtui.errors import InputError
from tests.data.log_writers import (
    CHATTER,
    CURVE,
    HEADER,
    TRAIN,
    VALID,
    VERSION,
    json_lines,
    metric_lines,
    printed,
    record,
    rows,
    scalar,
    scalars,
    write,
)
from tests.logs import curve_of

TABLE = HEADER + rows()
EVENTS = "events.out.tfevents.1.lab"


@pytest.fixture
def read(tmp_path):
    def read(files, *given, **options):
        write(tmp_path / "logs", files)
        return read_logs([tmp_path / "logs" / name for name in given or ["."]], **options)

    return read


def labels(logs):
    return [run.label for run in logs.runs]


def only(logs):
    """The validation curve and the training values of the one run."""
    (run,) = logs.runs
    return curve_of(run), run.metrics[0].training.values.tolist()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("content", [TABLE, json_lines(), printed(), CHATTER + printed()], ids=len)
def test_content_tells_the_format_in_a_file_or_a_pipe(read, monkeypatch, content, pack):
    raw = pack(content.encode())
    assert curve_of(read({"job.csv": raw}, "job.csv").default) == CURVE
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
    run = read_logs([Path("-")]).default
    assert (run.label, curve_of(run)) == ("standard input", CURVE)


def test_a_named_pipe_is_read_to_its_end(tmp_path):
    os.mkfifo(pipe := tmp_path / "63")
    threading.Thread(target=pipe.write_bytes, args=(printed().encode(),), daemon=True).start()
    assert curve_of(read_logs([pipe]).default) == CURVE


@pytest.mark.parametrize("lead", ["", CHATTER], ids=len)
@pytest.mark.parametrize(
    "spoil",
    [
        lambda log: log.encode().replace(b"Epoch 3", b"\xff\xfe\nEpoch 3"),
        lambda log: log.encode().replace(b"Epoch 3", bytes(5000) + b"Epoch 3"),
        lambda log: bytes(2_000_000) + log.encode(),
        lambda log: log.encode("utf-16"),
        lambda log: log.replace("\n", "\r\n").encode("utf-8-sig"),
    ],
)
def test_stray_bytes_and_holes_do_not_spoil_console_output(read, lead, spoil):
    assert curve_of(read({"out": spoil(lead + printed())}, "out").default) == CURVE


def test_a_hole_in_a_table_costs_only_the_line_that_it_broke(read):
    run = read({"log": HEADER + rows(0, 3) + "3,0.1,0." + "\0" * 99 + rows(4)}, "log").default
    assert list(curve_of(run)) == [0, 1, 2, 4, 5, 6, 7] and "hole" in " ".join(run.notes)


def test_the_text_of_console_output_is_not_kept(read, tmp_path):
    write(tmp_path, {"out": CHATTER * 4 + printed()})
    tracemalloc.start()
    logs = read_logs([tmp_path / "out"])
    kept = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/sources/*")])
    tracemalloc.stop()
    assert curve_of(logs.default) == CURVE and sum(trace.size for trace in kept.traces) < 100_000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "bad is empty"),
        (b"SQLite format 3\0" + bytes(99), "bad is an SQLite database.*mlflow.db"),
        (b":W&B\xe1\xbe\0", "Weights & Biases.*output.log"),
        (b"\x80\x04\x95", "pickle"),
        (b"PK\x03\x04", "saved model"),
        (gzip.compress(TABLE.encode())[:-9], "damaged or cut short"),
        (VERSION, "bad holds no curve"),
        (VERSION + bytes(40), "bad is a TensorBoard log that is damaged"),
        (metric_lines(VALID) + "oops\n", "line 9 of the MLflow metric 'bad'"),
        ('{"meta": {"learn_metrics": 3}, "iterations": []}', "CatBoost.*damaged"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_read_is_refused_by_name_even_beside_a_good_one(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read({"good": TABLE, "bad": content}, "good", "bad")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_console_output_past_the_limit_is_refused(read, monkeypatch, pack):
    monkeypatch.setattr(text, "MAX_STREAMED", 2**16)
    with pytest.raises(InputError, match="larger than the limit"):
        read({"out": pack(CHATTER.encode())}, "out")


def test_a_run_with_no_validation_is_refused_only_if_it_has_no_rival_that_has_some(read):
    files = {"a": TABLE, "b": "epoch,loss\n0,2\n1,1\n"}
    assert [run.has_validation for run in read(files, "a", "b").runs] == [True, False]
    assert curve_of(read(files, "b", metric="loss").default) == {0: 2, 1: 1}
    with pytest.raises(InputError, match="b has no validation"):
        read(files, "b")


@pytest.mark.parametrize("style", ["simple", "listed", "packed"])
@pytest.mark.parametrize("given", [EVENTS, "."])
def test_event_files_give_their_scalars(read, style, given):
    logged = scalars("Loss/val", VALID, style=style) + scalars("Loss/train", TRAIN, style=style)
    assert only(read({EVENTS: VERSION + logged}, given)) == (CURVE, TRAIN)


@pytest.mark.parametrize(
    ("tag", "train", "valid", "name"),
    [
        ("epoch_loss", "train", "validation", "val_loss"),
        ("loss", ".", "eval", "loss/eval"),
        ("a/loss", "a_loss_train", "a_loss_val", "a/loss/val"),
        ("Train vs. Val Loss", "Train vs. Val Loss_Train", "Train vs. Val Loss_Val", "Loss/Val"),
    ],
)
def test_a_sub_folder_for_each_side_is_one_run(read, tag, train, valid, name):
    logs = read(
        {
            f"one/{train}/{EVENTS}": VERSION + scalars(tag, TRAIN),
            f"one/{valid}/{EVENTS}": VERSION + scalars(tag, VALID),
        }
    )
    assert only(logs) == (CURVE, TRAIN)
    assert (labels(logs), logs.default.metrics[0].name) == (["one"], name)


def test_a_whole_run_may_be_named_test(read):
    files = {f"{name}/{EVENTS}": VERSION + scalars("val_loss", VALID) for name in ("a", "test")}
    assert labels(read(files)) == ["a", "test"]


def test_several_event_files_in_a_folder_are_one_resumed_run(read):
    later = b"".join(scalar("val_loss", k, VALID[k], time=50 + k) for k in range(3, 8))
    earlier = scalars("val_loss", [*VALID[:3], 9, 9, 9, 9, 9, 9])
    (run,) = read({"x.tfevents.9": VERSION + earlier, "x.tfevents.10": VERSION + later}).runs
    assert curve_of(run) == CURVE and "resumed at step 3" in " ".join(run.metrics[0].notes)


def test_training_that_is_logged_by_the_batch_is_set_against_the_epochs(read):
    logged = b"".join(
        b"".join(scalar("train_loss", 3 * k + b, TRAIN[k] * b, time=4 * k + b) for b in range(3))
        + scalar("val_loss", k, VALID[k], time=4 * k + 3)
        for k in range(8)
    )
    assert only(read({EVENTS: VERSION + logged})) == (CURVE, TRAIN)


def test_the_evaluation_that_follows_hugging_faces_summary_is_no_check(read):
    logged = scalars("eval/loss", VALID) + scalars("train/loss", TRAIN)
    logged += scalars("train/epoch", range(8)) + scalars("train/learning_rate", TRAIN)
    logged += scalar("train/train_loss", 7, 0.3, time=8) + scalar("eval/loss", 7, 0.5, time=9)
    logs = read({EVENTS: VERSION + logged})
    assert only(logs) == (CURVE, TRAIN) and logs.default.framework == "transformers"


def test_an_event_file_may_be_cut_anywhere_and_any_damage_is_survived():
    picture = Event(step=1)
    picture.summary.value.add(tag="picture").image.encoded_image_string = bytes(1000)
    raw = VERSION + scalars("a", VALID[:4]) + record(picture) + scalars("a", VALID[4:], 4)
    rng = random.Random(0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(events, "_LARGEST_WITH_SCALARS", 500)
        for _ in range(200):
            reader, cuts = events.EventReader("e"), sorted(rng.sample(range(len(raw)), 30))
            for start, end in zip([0, *cuts], [*cuts, None], strict=True):
                reader.feed(raw[start:end])
            assert list(reader.points) == ["a"] and list(reader.points["a"][2::3]) == VALID

            reader, at = events.EventReader("e"), rng.randrange(len(raw) // 2, len(raw))
            reader.feed(raw[:at] + rng.randbytes(rng.randrange(40)) + raw[at + 9 :])
            assert list(reader.points["a"][2::3])[:4] == VALID[:4]


def test_without_tensorboard_the_refusal_gives_the_command_that_installs_it(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "tensorboard.compat.proto.event_pb2", None)
    with pytest.raises(InputError, match=r"run: .*python.* -m pip install tensorboard"):
        read({EVENTS: VERSION + scalars("val_loss", VALID)})


def mlflow_run(place, name, started, stage="active"):
    return {
        f"{place}/meta.yaml": f"lifecycle_stage: {stage}\nrun_name: {name}\nstart_time: {started}",
        f"{place}/metrics/val/loss": metric_lines(VALID),
        f"{place}/metrics/train/loss": metric_lines(TRAIN),
        f"{place}/metrics/system/cpu": "not read",
        f"{place}/artifacts/history.csv": TABLE,
    }


@pytest.mark.parametrize("given", [".", "7", "7/abc", "7/abc/metrics", "7/abc/metrics/val/loss"])
def test_any_level_of_mlflows_store_gives_the_run(read, given):
    files = mlflow_run("7/abc", "wide", 1) | {"7/meta.yaml": "name: first\n"}
    assert only(read(files, given)) == (CURVE, TRAIN)


def test_mlflows_runs_go_by_name_in_the_order_of_their_start_unless_deleted(read):
    files = mlflow_run("7/a", "x", 30) | {"7/a/tags/mlflow.runName": "tagged: é"}
    files |= mlflow_run("7/b", "'twin'", 20) | mlflow_run("7/c", "twin", 9)
    files |= mlflow_run("7/d", "gone", 5, "deleted") | mlflow_run(".trash/8/e", "binned", 5)
    assert labels(read(files)) == ["twin c", "twin b", "tagged: é"]


@pytest.mark.parametrize("end", [" 0\n", "\n", " 0 \r", " 0 cifar 1a2b\r\n"])
def test_a_metric_that_mlflow_logged_without_steps_is_counted(read, end):
    lines = "".join(f"170000000000{k} {value}{end}" for k, value in enumerate(VALID))
    assert curve_of(read({"val_loss": lines}, "val_loss").default) == CURVE


def test_a_metric_file_that_is_cut_anywhere_gives_only_true_points(read):
    whole = metric_lines(VALID, first=8)
    for end in range(whole.index("\n") + 1, len(whole), 3):
        found = curve_of(read({"val_loss": whole[:end]}, "val_loss").default)
        assert list(found.items()) == list(enumerate(VALID, 8))[: len(found)]


def catboost_info():
    metrics = [{"best_value": "Max", "name": "PFound"}, {"best_value": "Min", "name": "Logloss"}]
    meta = {"test_sets": ["test", "test1"], "test_metrics": metrics}
    meta |= {"learn_sets": ["learn"], "learn_metrics": metrics[1:]}
    entries = [
        json.dumps({"iteration": k, "learn": [TRAIN[k]], "test": [0, 0], "test1": [k, VALID[k]]})
        for k in range(8)
    ]
    listed = ",\n".join(entries)
    return {
        "catboost_training.json": f'{{\n"meta":{json.dumps(meta)},\n"iterations":[\n{listed}\n]}}',
        "learn_error.tsv": "iter\tLogloss\n" + "".join(f"{k}\t{TRAIN[k]}\n" for k in range(8)),
        "test_error.tsv": "iter\tLogloss:0\tPFound\tLogloss\n"
        + "".join(f"{k}\t0\t{k}\t{VALID[k]}\n" for k in range(8)),
        f"test/{EVENTS}": VERSION + scalars("Logloss", VALID),
    }


@pytest.mark.parametrize("given", [".", "catboost_training.json", "test_error.tsv"])
def test_catboost_keeps_its_names_and_stops_by_the_first_metric_of_the_last_set(read, given):
    (run,) = read(catboost_info(), given).runs
    loss = run.metric("Logloss")
    assert (run.framework, run.metrics[0].name) == ("catboost", "PFound")
    assert (loss.validation.values.tolist(), loss.training.values.tolist()) == (VALID, TRAIN)
    assert given.endswith("tsv") or (run.metrics[0].direction, run.metrics[0].guess) == ("max", "")


def test_catboosts_json_may_be_sorted_but_is_never_read_as_printed_text(read):
    text = catboost_info()["catboost_training.json"]
    in_order = json.dumps(json.loads(text), sort_keys=True)
    assert read({"a.json": in_order}, "a.json").default.framework == "catboost"
    with pytest.raises(InputError):
        read({"b.json": f"// my run\n{text}"}, "b.json")


def test_catboosts_json_is_read_while_its_list_is_still_open(read):
    cut = catboost_info()["catboost_training.json"][:-20]
    assert len(curve_of(read({"c.json": cut}, "c.json").default)) == 7


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["slurm-10.out", "slurm-9.out"], ["slurm-9.out", "slurm-10.out"]),
        (["detect/train/results.csv"], ["train"]),
        (["version_10/metrics.csv", "version_2/metrics.csv"], ["version_2", "version_10"]),
        (["a/version_0/metrics.csv", "b/version_0/metrics.csv"], ["a", "b"]),
        (["a/fit.csv", "b/fit.csv", "b/other.csv"], ["a", "b", "other.csv"]),
        (["a/x.csv", "a/y.csv", "b/x.csv", "b/y.csv"], ["a", "a/y.csv", "b", "b/y.csv"]),
    ],
)
def test_the_runs_of_a_folder_have_short_distinct_labels(read, names, expected):
    assert labels(read(dict.fromkeys(names, TABLE))) == expected


def test_runs_within_a_file_add_its_name_only_beside_other_files(read):
    both = "".join(f"{run},{row}\n" for run in "ab" for row in rows().splitlines())
    files = {"two.csv": "run," + HEADER + both, "one.csv": TABLE}
    assert labels(read(files, "two.csv")) == ["a", "b"]
    assert labels(read(files, "one.csv", "two.csv", "one.csv")) == [
        "one.csv",
        "two.csv: a",
        "two.csv: b",
    ]


def test_only_the_latest_hugging_face_checkpoint_counts(read):
    history = [{"step": k, "eval_loss": value} for k, value in CURVE.items()]
    logs = read(
        {
            f"bert/checkpoint-{step}/trainer_state.json": json.dumps({"log_history": history[:end]})
            for step, end in ((900, 4), (1000, 8))
        }
    )
    assert (labels(logs), curve_of(logs.default)) == (["bert"], CURVE)


def test_a_run_in_several_formats_counts_once_but_a_close_rival_counts(read):
    logs = read(
        {
            "v0/metrics.csv": HEADER + rows(0, 4, shift=0.00004),
            f"v0/{EVENTS}": VERSION + scalars("val_loss", [value + 0.00004 for value in VALID]),
            "slurm-1.out": printed(),
            "slurm-2.out": printed(shift=0.001),
        }
    )
    assert labels(logs) == ["slurm-2.out", "v0"]
    assert len(curve_of(logs.run("v0"))) == 8  # from the copy that has come furthest


def test_a_folder_is_read_past_code_data_and_loops(read, tmp_path):
    people = "age,test_score\n" + "31,0.5\n" * 50_000
    files = {"job.out": printed(), "train.py": printed(shift=1), "people.csv": people + "\0"}
    files |= {"env/pyvenv.cfg": "", "env/x.csv": TABLE, ".git/y.csv": TABLE, "notes.txt": "Hello"}
    files |= {"history.json": '{"val_loss": [1, }', "scores.json": '{"eval_loss": 0.5}'}
    top = write(tmp_path / "logs", files)
    (top / "loop").symlink_to(top)
    (top / "latest.out").symlink_to(top / "job.out")
    (top / "nowhere").symlink_to(top / "missing")
    os.mkfifo(top / "pipe")
    logs = read({})
    assert labels(logs) == ["job.out"]
    said = " ".join(logs.notes)
    assert "history.json is not valid JSON" in said and "people.csv" in said


def test_a_folder_past_its_limits_says_what_was_not_read(read, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "MAX_LOGS", 2)
    files = {f"{k}.csv": TABLE for k in range(4)} | {"a/" * (finding.MAX_DEPTH + 1) + "x": TABLE}
    for k in range(4):
        os.utime(write(tmp_path / "logs", files if k == 0 else {}) / f"{k}.csv", (k, k))
    logs = read({})
    assert labels(logs) == ["2.csv", "3.csv"]
    assert "2 older files" in logs.notes[0] and "deep" in logs.notes[1]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({".keep": ""}, "it is empty"),
        ({"a.py": "", "b.py": "", "iris.csv": "a,b\n1,2\n3,4\n"}, "found in iris.csv.* 2 .py"),
        ({"mlflow.db": b"SQLite format 3\0"}, "SQLite"),
    ],
)
def test_a_hopeless_folder_is_told_what_was_found(read, files, cause):
    with pytest.raises(InputError, match=cause):
        read(files)
