import random

import numpy as np
import pytest

from regtui import diagnose
from regtui.data.logs.console import ConsoleReader, is_console
from regtui.data.logs.printed import curves
from regtui.data.logs.printed.vocabulary import is_held_out
from regtui.data.reading.text import MAX_COLUMNS
from tests.data.console_shapes import BAR, SHAPES, STAMP, TRAIN, VAL, printed

PLAIN = "Epoch <e> loss: <t> val_loss: <v>"


def read(*pieces):
    reader = ConsoleReader("job.out")
    for piece in pieces:
        reader.feed(piece)
    return reader.records()


def values(records, name):
    return records.columns[name].values.tolist()


def curve(records, name, counter="epoch"):
    entries = records.columns[name]
    positions = records.columns[counter].values[entries.rows]
    return list(zip(positions.tolist(), entries.values.tolist(), strict=True))


def whole(records):
    columns = {name: (e.rows.tolist(), e.values.tolist()) for name, e in records.columns.items()}
    return repr((columns, records.lines.tolist(), records.notes, records.framework))


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_run_that_was_printed(shape):
    text, (counter, training, held_out), framework = SHAPES[shape]
    records = read(text)
    assert is_console(text)
    assert curve(records, training, counter) == list(enumerate(TRAIN, 1))
    assert curve(records, held_out, counter) == list(enumerate(VAL, 1))
    assert (records.framework, records.printed, records.word) == (framework, True, "line")
    assert {len(e.rows) for name, e in records.columns.items() if is_held_out(name)} == {len(VAL)}
    assert not any("best" in name.casefold() for name in records.columns)


@pytest.mark.parametrize("shape", SHAPES)
def test_any_cutting_gives_the_same_records_and_no_cut_number(shape):
    text, (_, _, held_out), _ = SHAPES[shape]
    rng = random.Random(shape)
    cuts = sorted(rng.choices(range(len(text)), k=12))
    reader = ConsoleReader("job.out")
    for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
        reader.feed(text[start:end])
        so_far = reader.records()
        if held_out in so_far.columns:
            assert set(values(so_far, held_out)) <= {*VAL, 2.3, 7.0625}  # or a batch's, or a rank's
    assert whole(reader.records()) == whole(read(text)) == whole(read(*text))


@pytest.mark.parametrize("seed", range(100))
def test_random_spellings_of_a_curve_give_that_curve(seed):
    rng = random.Random(seed)
    pick = rng.choice
    counter = pick(["Epoch {}/9", "epoch={}", "EPOCH: {:03}", "Epoch [{}/9]", "[{}/9]", "ep {}"])
    names = pick([("loss", "val_loss"), ("Train Loss", "Val Loss"), ("train/mae", "dev/mae")])
    mark, between = pick([": ", "=", " ", " = ", ":"]), pick([" - ", ", ", " | ", "\t", " ", "; "])
    number = pick(["{:.4f}", "{:.3e}", "{!r}", "tensor({:.4f})", "'{:.4f}'", "\x1b[1m{:.4f}\x1b[m"])
    prefix = pick(["", f"{STAMP} INFO ", "INFO:root:", "[12:00:01] ", "0: ", "(worker pid=7) "])
    ending = pick(["\n", "\r\n"])
    split = pick([between, ending + prefix]) if counter[0] != "[" else between
    noise = ["", "UserWarning: 3 workers, 0.5 GB", '  File "a.py", line 3, in f', f"\r{BAR}]"]
    known = [(rng.randrange(-999, 9999) / 1000, rng.randrange(9999) / 1000) for _ in range(9)]
    text = ""
    for epoch, pair in enumerate(known, 1):
        named = [name + mark + number.format(x) for name, x in zip(names, pair, strict=True)]
        text += prefix + split.join([counter.format(epoch), *named]) + ending + pick(noise) + ending
    records = read(text)
    assert is_console(text)
    for name, column in zip(names, zip(*known, strict=True), strict=True):
        assert curve(records, name) == list(enumerate(column, 1))


@pytest.mark.parametrize("seed", range(30))
def test_any_jumble_gives_sound_records(seed):
    rng = random.Random(seed)
    words = [word for text, _, _ in SHAPES.values() for word in text[:300].split(" ")]
    words += ["\n", "\r", "\0", "\1", "#", "nan", "1e999", "0/0", "9" * 400, "²", "٣"] * 20
    text = "".join(rng.choice(words) + rng.choice(["", " ", " "]) for _ in range(300))
    records = read(text)
    assert is_console(text) in (True, False)
    for name, entries in records.columns.items():
        assert name.isprintable()
        assert len(entries.rows) == len(entries.values)
        assert (np.diff(entries.rows) > 0).all() and (entries.rows < len(records.lines)).all()


def test_lines_are_counted_as_an_editor_does():
    assert read(printed(f"\r{BAR}]\r{BAR}]\n\n{PLAIN}\r")).lines.tolist() == [3, 6, 9, 12, 15]


def test_numbers_in_every_spelling():
    spelt = ["1e-3", "-.5", "nan", "inf", "-Infinity", "91.2%", "3", "1/4", "49/50 (98%)"]
    records = read(*(f"step {k + 1},000 val_acc: {one}\n" for k, one in enumerate(spelt)))
    wanted = [0.001, -0.5, np.nan, np.inf, -np.inf, 91.2, 3, 0.25, 98]
    np.testing.assert_array_equal(values(records, "val_acc"), wanted)
    assert values(records, "step")[-1] == 9000


def test_a_decimal_comma_is_not_taken_for_a_whole_number():
    assert "val_loss" not in read("Epoch 1 val_loss: 0,51\nEpoch 2 val_loss: 0,4123\n").columns


@pytest.mark.parametrize(
    ("end", "last"),
    [("0.6875", 0.6875), ("0.68", 0.5375), ("0.", 0.5375), ("0", 0.5375), ("nan", np.nan)],
)
def test_a_last_line_with_no_line_feed_counts_if_it_is_whole(end, last):
    records = read(printed(PLAIN).removesuffix("0.6875\n") + end)
    np.testing.assert_equal(values(records, "val_loss")[-1], last)
    assert bool(records.notes) == (last == 0.5375)


def lightning(epoch, shown, new=None):
    def bar(position, value):
        check = f", val_loss={value}" if value else ""
        return f"\rEpoch {epoch}: 50%|█ | {position}/4 [00:01<00:01, 9it/s, v_num=0, loss=1{check}]"

    text = bar(0, shown) + bar(2, shown) + bar(4, shown)
    return text + f"\n\rValidation DataLoader 0: {BAR}]\x1b[A\n" + bar(4, new) if new else text


def test_a_bar_that_goes_on_showing_the_last_check_makes_no_new_one():
    epochs = [(0, None, 0.6), (1, 0.6), (2, 0.6, 0.5), (3, 0.5, 0.5), (4, 0.5)]
    records = read(*(lightning(*epoch) for epoch in epochs))
    assert curve(records, "val_loss") == [(0, 0.6), (2, 0.5), (3, 0.5)]
    assert records.framework == "lightning"


def test_a_bar_that_left_only_its_last_epoch_is_told_so():
    records = read(
        "Total params: 18\n`Trainer.fit` stopped: `max_epochs=4` reached.\n"
        "Epoch 3/3  ━━━━ 4/4 0:00:00 • 0:00:00 28.44it/s train_loss: 0.462\n   val_loss: 0.542\n"
    )
    assert curve(records, "val_loss") == [(3, 0.542)]
    assert "metrics.csv" in records.notes[0]


def test_several_checks_in_an_epoch_are_told_apart_by_their_steps():
    line = "Epoch {} step {} loss 0.5 val_loss 0.{}\n"
    onward = read(*(line.format(k // 2, k * 10, k + 1) for k in range(4)))
    assert curve(onward, "val_loss", "step") == [(0, 0.1), (10, 0.2), (20, 0.3), (30, 0.4)]
    anew = read(*(line.format(k // 2, k % 2, k + 1) for k in range(4)))
    assert (values(anew, "epoch"), values(anew, "step")) == ([0, 0, 1, 1], [0, 1, 0, 1])


def test_runs_follow_one_another_without_what_stands_between_them():
    run = printed(PLAIN, "eval_interval = 250\nval_frac = 0.1\n", "Test loss: 0.3\n")
    records = read(run, run)
    assert list(records.columns) == ["epoch", "loss", "val_loss"]
    assert curve(records, "val_loss") == list(enumerate(VAL, 1)) * 2


@pytest.mark.parametrize("before", ["", "epoch: 50\n"])
def test_with_no_counter_a_name_that_comes_again_starts_a_row(before):
    records = read(printed("Train Loss: <t>\nVal Loss: <v>", before))
    assert list(records.columns) == ["Train Loss", "Val Loss"]
    assert (values(records, "Train Loss"), values(records, "Val Loss")) == (TRAIN, VAL)


def test_a_remark_that_training_is_done_in_every_epoch_loses_no_check():
    records = read(printed("Epoch <e> loss <t>\nTraining done\nval_loss <v>"))
    assert values(records, "val_loss") == VAL


def test_text_with_no_curve_gives_the_names_that_were_found():
    settings = read("eval_interval = 250\ndropout = 0.1\n").columns
    assert {name: len(e.rows) for name, e in settings.items()} == {"eval_interval": 0, "dropout": 0}
    closing = read(printed("Epoch <e> loss <t>", after="Test loss: 0.3\n"))
    assert (values(closing, "loss"), values(closing, "Test loss")) == (TRAIN, [])
    assert "makes no curve" in closing.columns["Test loss"].fault
    assert read("Hello\n").columns == read().columns == {}


def test_junk_names_do_not_crowd_out_the_curves():
    junk = "".join(f"\nw{k}_<e>=0.5 val_loss_{k}_<e>=0.5" for k in range(MAX_COLUMNS // 2 + 50))
    records = read(printed(PLAIN + junk, before=junk + "\n"))
    assert values(records, "val_loss") == VAL
    assert len(records.columns) <= MAX_COLUMNS and "names" in records.notes[0]


def test_past_the_limit_of_rows_every_check_is_kept(monkeypatch):
    monkeypatch.setattr(curves, "MAX_ROWS", 50)
    records = read(*(f"step {k} loss {k}.5{' val_loss 0.5' * (k % 40 == 7)}\n" for k in range(200)))
    assert [step for step, _ in curve(records, "val_loss", "step")] == [7, 47, 87, 127, 167]
    assert all(loss == step + 0.5 for step, loss in curve(records, "loss", "step"))
    assert 25 < len(records.lines) <= 50 and "one in 5" in records.notes[0]


def test_both_ends_of_a_very_long_line_are_read_however_it_is_cut():
    text = printed("Epoch <e> loss <t> " + ". " * 20_000 + "val_loss <v>")
    assert values(read(text), "val_loss") == VAL
    assert whole(read(*(text[k : k + 777] for k in range(0, len(text), 777)))) == whole(read(text))


@pytest.mark.parametrize(
    "text",
    [
        printed("<e>,<t>,<v>", "epoch,loss,val_loss\n"),
        printed("<e>\t<t>\t<v>", "Epoch\tTraining Loss\tValidation Loss\n"),
        printed("<e>;<t>;<v>", "sep=;\nepoch;loss;val_loss\n").replace("0.", "0,"),
        printed("<e>,<t>,<v>", "# epoch 0, loss: 0.5\n# lr=0.1\nepoch,loss,val_loss\n"),
        printed("<e>,<t>,<v>", "My run\nlabel smoothing loss: 0.1\n\nepoch,loss,val_loss\n"),
        printed("a run,2025-03-01 12:00:01,<e>,tensor(<v>)", "run,time,epoch,val_loss\n"),
        printed("\"{'C': 1, 'loss': 0.5}\",<e>,<t>,<v>", "params,rank,mean_train,mean_test\n"),
        printed("<e> <t> <v>", "# step train_loss val_loss\n"),
        printed("<e>  <t>  <v>", "epoch  loss  val_loss\n"),
        printed("<t> <v>", "Study: a long preamble\n" * 40 + "loss val_loss\n"),
        printed("1798274255000 <v> <e>"),
        printed("<v>", "val_loss\n"),
        printed('{"epoch": <e>, "val_loss": <v>}') + '{"epo',
        '{\n  "loss": [\n    0.5\n  ]\n}',
        '[{"loss": 0.5}]',
        "epoch,loss,val_loss\n",
        "",
    ],
)
def test_tables_and_json_are_not_console_output(text):
    assert not is_console(text)


@pytest.mark.parametrize(
    "text",
    [
        "Job started on node gpu03\n",
        "Loading module cuda, version 12\nCollecting numpy\n" * 2000,
        "".join(f"setting_{k} = {k}\n" for k in range(9000)),
        "GPUs: 0,1,2,3\nnode01\nStarting\n" + printed(PLAIN),
        printed(f"{STAMP},INFO,epoch <e>,loss <t>,val_loss <v>"),
        printed("<e>\tloss: <t>\tval_loss: <v>"),
        "Epoch 1/5\n",
        printed("   <e>    <t>    <v>", "Iter    Train Loss    Val Loss\n"),
    ],
    ids=range(8),
)
def test_chatter_is_console_output(text):
    assert is_console(text)


def diagnosed(tmp_path, text, **options):
    (tmp_path / "job.out").write_text(text)
    return diagnose(tmp_path / "job.out", **options)


@pytest.mark.parametrize(
    "line",
    [
        "Epoch: <e> | Train Loss: <t> Vali Loss: <v> Test Loss: <t>",
        "epoch <e> tr_loss=<t> va_loss=<v>",
        "epoch <e> trainloss <t> valloss <v>",
        "Epoch <e> Loss: 9.5\nEpoch <e> Average loss: <t>\nTest set loss: <v>",
    ],
)
def test_each_spelling_of_a_side_finds_validation_and_its_twin(tmp_path, line):
    figures = diagnosed(tmp_path, printed(line)).figures
    assert (figures["best_at"], figures["best_value"]) == (3, min(VAL))
    assert figures["gap"] == pytest.approx(VAL[-1] - TRAIN[-1])


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("Epoch <e> | Val Acc: <v> | Loss: <t>", "This loss may be training's"),
        ("Epoch <e>\nval batch 1/2 loss 0.9\nval batch 2/2 loss <v>", "printed by the batch"),
        ("val_loss <v>\nEpoch <e> loss <t>", "comes before any counter"),
        ("loss <t> val_loss <v>", "count from 0"),
        ("Epoch <e> | Loss: <t> | Val Acc: 0.5 | Loss: <v>", ""),
        ("Epoch <e>\nTest set: Accuracy: 0.5, Loss: <v>", ""),
    ],
)
def test_what_had_to_be_assumed_is_said(tmp_path, line, note):
    notes = [n for n in diagnosed(tmp_path, printed(line)).notes[:-1] if "A test set" not in n]
    assert [note in said for said in notes] == [True] * bool(note)


def test_a_column_is_not_held_against_itself_as_training(tmp_path):
    text = "".join(f"epoch {k} loss {0.5 + (k - 8) ** 2 / 200}\n" for k in range(20))
    assert diagnosed(tmp_path, text, metric="loss").verdict["code"] == "unclear"


def test_a_loop_that_prints_the_names_that_keras_uses_is_not_taken_for_keras(tmp_path):
    assert diagnosed(tmp_path, printed(PLAIN)).figures["framework"] == "other"
