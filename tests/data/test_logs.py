"""Each framework's log gives its own curves, at its own positions."""

import json
import math

import numpy as np
import pytest

from regtui.data.logs.names import direction
from regtui.errors import InputError
from tests.logs import held_out, points, read_written, said

TRAIN, VALID = [0.9, 0.6, 0.4], [1.0, 0.5, 0.7]
KERAS = "epoch,loss,val_loss\n0,0.9,1.0\n1,0.6,0.5\n2,0.4,0.7\n"
LIGHTNING = (
    "epoch,step,train_loss_epoch,train_loss_step,val_loss,test_loss\n"
    + "".join(
        f"{k},{10 * k + 4},,7.5,,\n{k},{10 * k + 9},,,{VALID[k]},\n{k},{10 * k + 9},{TRAIN[k]},,,\n"
        for k in range(3)
    )
    + "0,0,,,,0.8\n"
)
ULTRALYTICS = "".join(
    ",".join(f"{cell:>22}" for cell in row) + "\n"
    for row in [
        ["epoch", "train/box_loss", "metrics/mAP50(B)", "metrics/mAP50-95(B)", "val/box_loss"],
        *([k + 1, TRAIN[k], 0.9, VALID[k], 2.5] for k in range(3)),
    ]
)
TENSORBOARD = "Wall time,Step,Value\n" + "".join(f"16{k}.5,{5 * k},{VALID[k]}\n" for k in range(3))
HISTORY = [
    entry
    for k in range(3)
    for entry in (
        {"epoch": k / 2, "loss": TRAIN[k], "step": 50 * k},
        {"epoch": k / 2, "eval_runtime": 3.0, "eval_loss": VALID[k], "step": 50 * k},
    )
]
SUMMARY = {"epoch": 1.0, "step": 100, "train_loss": 0.63, "train_runtime": 9.0}
TABLES = {
    "keras": (KERAS, "val_loss", "epoch", [0, 1, 2], TRAIN),
    "lightning": (LIGHTNING, "val_loss", "epoch", [0, 1, 2], TRAIN),
    "ultralytics": (ULTRALYTICS, "fitness", "epoch", [1, 2, 3], None),
    "tensorboard": (TENSORBOARD, "Value", "step", [0, 5, 10], None),
    "other": (
        "Train Loss,Valid Loss\n0.9,1\n0.6,0.5\n0.4,0.7\n",
        "Valid Loss",
        "row",
        [0, 1, 2],
        TRAIN,
    ),
}
RESAVED = {
    "as written": str.encode,
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ",").encode(),
    "a title and empty rows": lambda text: ("Run 7\n\n" + text.replace("\n", "\n\n")).encode(),
    "capitals": lambda text: text.upper().encode(),
    "UTF-16 with tabs": lambda text: text.replace(",", "\t").encode("utf-16"),
    "a mark and CR CR LF": lambda text: text.replace("\n", "\r\r\n").encode("utf-8-sig"),
    "no last line feed": lambda text: text.rstrip("\n").encode(),
}


@pytest.fixture
def read(tmp_path):
    return lambda *given, **options: read_written(tmp_path, *given, **options).default


@pytest.mark.parametrize("way", RESAVED)
@pytest.mark.parametrize("framework", TABLES)
def test_each_framework_reads_the_same_however_it_was_saved(read, framework, way):
    text, name, unit, positions, training = TABLES[framework]
    log = read(RESAVED[way](text), "log.csv")
    metric = log.metrics[0]
    assert (log.framework, log.unit, metric.name.lower()) == (framework, unit, name.lower())
    assert points(log) == list(zip(positions, VALID, strict=True))
    assert (metric.training and metric.training.values.tolist()) == training
    assert "resumed" not in said(log) and "cut" not in said(log)


@pytest.mark.parametrize(
    "content",
    [
        {"loss": TRAIN, "val_loss": VALID},
        {"history": {"loss": TRAIN, "val_loss": [str(value) for value in VALID]}},
        {"loss": dict(enumerate(TRAIN)), "val_loss": dict(reversed([*enumerate(VALID)]))},
        "".join(json.dumps({"epoch": k, "loss": 1, "val_loss": VALID[k]}) + "\n" for k in range(3)),
    ],
)
def test_a_history_counts_epochs_from_0(read, content):
    log = read(content)
    assert (log.framework, log.unit, points(log)) == ("keras", "epoch", [*enumerate(VALID)])


@pytest.mark.parametrize(
    ("epochs", "unit", "positions", "note"),
    [
        (13, "epoch", [3, 7, 11], "one every 4"),
        (15, "check", [1, 2, 3], "does not settle"),  # every 4 or every 5
        (5, "check", [1, 2, 3], "does not settle"),  # no frequency at all
        (2, "check", [1, 2, 3], "does not settle"),
    ],
)
def test_a_shorter_validation_list_gets_epochs_only_if_they_are_certain(
    read, epochs, unit, positions, note
):
    log = read({"loss": [1] * epochs, "val_loss": VALID, "classes": [0, 1] * 20})
    assert (log.unit, points(log)) == (unit, list(zip(positions, VALID, strict=True)))
    assert note in said(log) and log.shown_offset == (unit == "epoch")
    assert len(log.metrics[0].training) == epochs


def test_the_closing_summary_and_evaluation_of_a_trainer_are_no_points(read):
    log = read({"log_history": [*HISTORY, SUMMARY, {"eval_loss": 0.5, "step": 100}]})
    assert (log.framework, points(log)) == ("transformers", [(0, 1.0), (50, 0.5), (100, 0.7)])
    assert held_out(log) == ["eval_loss"]
    assert log.metrics[0].training.values.tolist() == TRAIN


def test_a_lightning_validation_after_the_fit_is_no_check(read):
    losses = [1.0, 0.5, 0.6, 0.7]
    fit = "".join(f"{k},{10 * k + 9},,{v}\n{k},{10 * k + 9},0.1,\n" for k, v in enumerate(losses))
    log = read(f"epoch,step,train_loss,val_loss\n{fit}4,40,,0.5\n")
    assert points(log) == [*enumerate(losses)] and "after training ended" in said(log)


@pytest.mark.parametrize(
    ("name", "better"),
    [("val_mean_io_u", "max"), ("val_true_positives", "max"), ("val_false_positives", "min")],
)
def test_keras_own_metric_names_have_a_direction(name, better):
    assert direction(name) == better


def test_of_several_losses_the_first_is_the_default_and_it_says_so(read):
    log = read([{"step": 1, "loss": 2, "eval_a_f1": 0.5, "eval_a_loss": 1, "eval_b_loss": 3}])
    assert held_out(log) == ["eval_a_loss", "eval_a_f1", "eval_b_loss"]
    assert "first of 2" in said(log)
    assert log.metrics[0].training.name == "loss"


@pytest.mark.parametrize(
    ("better", "names"),
    [
        ("min", "val_loss val_mae val_mape valid_rmse eval_wer val_dice_loss val_top1_error"),
        ("min", "val_mean_squared_error eval_perplexity val_categorical_crossentropy ValLoss"),
        ("max", "val_acc val_auc_1 eval_f1 valid_r2 metrics/mAP50-95(B) metrics/mAP_0.5 val_mIoU"),
        ("max", "eval_rougeL eval_matthews_correlation metrics/accuracy_top1 eval_exact_match"),
        ("max", "val_MulticlassF1Score val_BinaryAUROC val_binaryauroc val_prc validation_scores_"),
        ("max", "eval_chrf eval_sacrebleu val_SignalDistortionRatio val_ExplainedVariance val_R2"),
        ("max", "test_neg_log_loss test_neg_mean_squared_error test_d2_absolute_error_score"),
        ("max", "validation_0-aucpr validation_1-pre@5 valid_0-ndcg@3 test-TotalF1 val_MeanIoU"),
        ("min", "validation_0-mlogloss eval-merror valid_0-l2 valid_1-l1 test-MultiClass eval_ter"),
        ("min", "val_MatchErrorRate val_brier_score val_neg_log_likelihood val_BinaryHingeLoss"),
        (None, "val_thing Value"),
    ],
)
def test_the_direction_follows_the_name(better, names):
    assert {name: direction(name) for name in names.split()} == dict.fromkeys(names.split(), better)


def test_tensorboard_takes_its_direction_from_the_files_name(read):
    log = read(TENSORBOARD, "run-low_loss_validation-tag-epoch_accuracy.csv")
    assert log.metrics[0].direction == "max"
    assert "training curve" in said(read(TENSORBOARD, "run-train-tag-epoch_loss.csv"))


@pytest.mark.parametrize("gap", ["", "NA", "nan"])
def test_gaps_are_skipped(read, gap):
    cells = [gap, 1.0, gap, 0.5, gap, 0.7, gap]
    log = read("epoch,loss,val_loss\n" + "".join(f"{k},1,{x}\n" for k, x in enumerate(cells)))
    assert points(log) == [(1, 1.0), (3, 0.5), (5, 0.7)]


@pytest.mark.parametrize("cell", ["nan", "NaN", "inf", "1e999", "1e200"])
def test_a_value_that_blew_up_is_a_check_and_no_gap(read, cell):
    *before, (position, value) = points(read(f"{KERAS}3,0.3,{cell}\n"))
    assert before == [*enumerate(VALID)] and position == 3 and not math.isfinite(value)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (KERAS + "1,0.5,0.45\n", [(0, 1.0), (1, 0.45)]),
        (KERAS + "2,0.5,0.45\n3,0.4,0.3\n", [(0, 1.0), (1, 0.5), (2, 0.45), (3, 0.3)]),
        (KERAS + "epoch,loss,val_loss\n1,0.5,0.45\n", [(0, 1.0), (1, 0.45)]),
        (TENSORBOARD + "170,4,0.45\n171,9,0.3\n", [(0, 1.0), (4, 0.45), (9, 0.3)]),
        (LIGHTNING + "1,14,,7,,\n1,19,,,0.45,\n", [(0, 1.0), (1, 0.45)]),
        ([*HISTORY, {"step": 50, "eval_loss": 0.45}], [(0, 1.0), (50, 0.45)]),
    ],
)
def test_in_a_resumed_run_the_later_rows_count(read, content, expected):
    log = read(content)
    assert points(log) == expected
    assert "resumed" in said(log)


@pytest.mark.parametrize("steps", [(4, 9, 14, 19), (4, 9, 4, 9)])
def test_two_checks_in_one_epoch_are_no_resumed_run(read, steps):
    rows = zip((0, 0, 1, 1), steps, (4, 3, 2, 1), strict=True)
    log = read("epoch,step,val_loss\n" + "".join(f"{e},{s},{v}\n" for e, s, v in rows))
    assert (points(log), said(log)) == ([(0, 4), (0, 3), (1, 2), (1, 1)], "")


def test_a_check_at_the_very_step_that_a_run_resumes_from_is_replaced(read):
    rows = ["10,1,0.9", "20,1,0.1", "30,1,0.8", "20,1,", "30,1,0.7", "40,1,0.6"]
    log = read("\n".join(["step,loss,val_loss", *rows, ""]))
    assert points(log) == [(10, 0.9), (30, 0.7), (40, 0.6)]


def test_rows_sorted_backwards_are_put_in_order(read):
    header, *rows = KERAS.splitlines()
    assert points(read("\n".join([header, *reversed(rows)]))) == [*enumerate(VALID)]


@pytest.mark.parametrize("cut", ["3", "3,0.3", "3,0.3,", "3,0.3,0.", "3,0.3,1e-", "3,0.3,0.1"])
def test_a_last_line_cut_short_does_not_count(read, cut):
    log = read("epoch,loss,val_loss\n0,1,0.8123456789\n1,1,0.7123456789\n2,1,0.6123456789\n" + cut)
    assert [position for position, _ in points(log)] == [0, 1, 2]
    assert "Line 5 is cut short" in said(log)


def test_an_empty_column_gives_way_to_one_with_values(read):
    log = read("epoch,val_loss,val_acc\n0,,0.5\n1,,0.6\n")
    assert log.metrics[0].name == "val_acc"
    assert "'val_loss' has no validation values" in said(log)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("epoch,loss,val_loss\n0,1,\n1,0.5,\n", "no validation values"),
        ("epoch,loss\n0,1\n1,0.5\n", "no validation values: .* it has 'epoch', 'loss'"),
        ("epoch,val_loss\n0,nan\n1,nan\n", "diverged at epoch 0"),
        ("epoch,val_loss\n0,good\n1,better\n", "line 2 has 'good'"),
        ("epoch;val_loss\n0;1.234\n1;1.100\n", "line 2 has '1.234'"),
        ("epoch,val_loss\n0,1\n,2\n2,3\n", "line 3 has no usable number as its epoch"),
        ("epoch,val_loss\n0,1\n1e300,2\n", "line 3 has no usable number as its epoch"),
        ({"log_history": [SUMMARY]}, "no validation values"),
        ({"val_loss": [[1, 2], [2, 3]]}, "value 1 has a list"),
        ('{"val_loss": [1, 2', "not valid JSON at line 1.*cut short"),
        ("[" * 100_000, "nested too deeply"),
        ('{"a":' * 100_000 + "1" + "}" * 100_000, "nested too deeply"),
        ('{"val_loss": [' + "1," * 1_000_000 + "oops", "1,000,000 rows"),
        ({f"val_{k}": [1] for k in range(1001)}, "1,000 columns"),
        ([[1], 2], "holds no curve"),
    ],
    ids=range(15),
)
def test_a_log_that_cannot_be_used_gets_one_clear_line(read, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(content)
    assert "\n" not in str(refusal.value)


def test_a_json_number_of_thousands_of_digits_is_infinite(read):
    assert points(read('{"val_loss": [1, ' + "9" * 5000 + "]}")) == [(0, 1), (1, np.inf)]


@pytest.mark.parametrize("as_json", [False, True])
def test_a_large_log_ticks(read, as_json):
    steps, ticks = range(30_000), []
    table = "step,eval_loss\n" + "".join(f"{k},{k}\n" for k in steps)
    content = [{"step": k, "eval_loss": k} for k in steps] if as_json else table
    log = read(content, tick=lambda done, total: ticks.append(done / total))
    assert ticks == sorted(ticks) and len(set(ticks)) > 3
    assert points(log) == [(k, k) for k in steps]
