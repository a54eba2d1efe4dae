"""Which curve is which, where one run ends, and what is no run at all."""

import json
import random

import numpy as np
import pytest

from regtui.errors import InputError
from tests.logs import held_out, points, read_written, said

FALLS = [round(0.9 * 0.8**k, 4) for k in range(12)]
TURNS = [round(0.5 + 0.01 * (k - 4) ** 2, 4) for k in range(12)]
LOWER = [round(value - 0.1, 4) for value in TURNS]


@pytest.fixture
def runs(tmp_path):
    return lambda *given, **options: read_written(tmp_path, *given, **options).runs


def table(header, rows):
    return "".join(",".join(map(str, row)) + "\n" for row in [[header], *rows])


def lines(entries):
    return "".join(json.dumps(entry) + "\n" for entry in entries)


def training(run):
    return run.metrics[0].training.values.tolist()


@pytest.mark.parametrize(
    ("sets", "metric", "framework", "offset"),
    [
        ({"validation_0": FALLS, "validation_1": TURNS}, "logloss", "xgboost", 0),
        ({"validation_0": TURNS, "validation_1": FALLS}, "logloss", "xgboost", 0),
        (
            {"validation_0": FALLS, "validation_1": LOWER, "validation_2": TURNS},
            "mae",
            "xgboost",
            0,
        ),
        ({"train": FALLS, "eval": TURNS}, "rmse", "xgboost", 0),
        ({"dtrain": FALLS, "dvalid": TURNS}, "rmse", "xgboost", 0),
        ({"training": FALLS, "valid_1": TURNS}, "l2", "lightgbm", 1),
        ({"valid_0": FALLS, "valid_1": TURNS}, "rmse", "lightgbm", 1),
        ({"train": FALLS, "valid": TURNS}, "binary_logloss", "lightgbm", 1),
        ({"learn": FALLS, "validation": TURNS}, "Logloss", "catboost", 0),
        ({"learn": FALLS, "validation_0": LOWER, "validation_1": TURNS}, "RMSE", "catboost", 0),
    ],
)
def test_a_boosting_result_has_its_sets_sorted_out(runs, sets, metric, framework, offset):
    (run,) = runs({name: {metric: values} for name, values in sets.items()})
    assert (run.framework, run.unit, run.shown_offset) == (framework, "round", offset)
    assert (points(run), training(run)) == ([*enumerate(TURNS)], FALLS)
    assert (run.metrics[0].monitor, run.metrics[0].direction) == (metric, "min")


@pytest.mark.parametrize(
    ("header", "framework", "monitor"),
    [
        ("validation_0-logloss,validation_1-logloss", "xgboost", "logloss"),
        ("train-rmse-mean,test-rmse-mean", "xgboost", "rmse"),
        ("training's l2,valid_1's l2", "lightgbm", "l2"),
        ("learn,test", "catboost", ""),
    ],
)
def test_a_table_names_its_boosting_library_as_the_library_does(runs, header, framework, monitor):
    (run,) = runs(table(header, zip(FALLS, TURNS, strict=True)))
    assert (run.framework, run.metrics[0].monitor, training(run)) == (framework, monitor, FALLS)
    assert len(held_out(run)) == 1 and run.metrics[0].direction == "min"


def test_nested_curves_of_ones_own_are_no_boosting(runs):
    for data in (
        {"train": {"loss": FALLS}, "val": {"loss": TURNS}},
        {"loss": {"train": FALLS, "val": TURNS}},
    ):
        (run,) = runs(data)
        assert (run.framework, points(run), training(run)) == ("other", [*enumerate(TURNS)], FALLS)


@pytest.mark.parametrize("values", [FALLS, TURNS])
def test_a_lone_set_that_only_improves_is_probably_for_training(runs, values):
    (run,) = runs({"validation_0": {"logloss": values}})
    assert ("probably the training set" in said(run)) == (values is FALLS)


WRAPPINGS = [
    "{}",
    "tensor({})",
    "tensor([{}])",
    "tensor({}, device='cuda:0')",
    "tensor({}, device='mps:0', grad_fn=<NllLossBackward0>)",
    "tf.Tensor({}, shape=(), dtype=float32)",
    "np.float32({})",
    "array({}, dtype=float32)",
    "[{}]",
]


@pytest.mark.parametrize("seed", range(25))
def test_wrapped_cells_under_changing_headers_give_the_same_curve(runs, seed):
    rng = random.Random(seed)
    text, header, quote = "", [], rng.choice(['"', ""])
    for epoch in range(12):
        if not header or rng.random() < 0.25:
            header = ["epoch", "loss", "val_loss", *rng.sample(["lr", "f1", "top5"], seed % 3)]
            rng.shuffle(header)
            text += ",".join(header) + "\n"
        row = {"loss": FALLS[epoch], "val_loss": TURNS[epoch]}
        cells = {key: quote + rng.choice(WRAPPINGS).format(row[key]) + quote for key in row}
        text += ",".join((cells | {"epoch": str(epoch)}).get(key, "0.5") for key in header) + "\n"
    (run,) = runs(text, "log.csv")
    assert (points(run), training(run)) == ([*enumerate(TURNS)], FALLS)


@pytest.mark.parametrize("seed", range(25))
def test_json_lines_cut_anywhere_give_the_whole_lines(runs, seed):
    rng = random.Random(seed)
    stray = rng.choice([[1, 2], {"a": {"b": [1]}}, [], "done", [{"a": 1}], None])
    spelt = [rng.choice([v, [v], str(v), f"tensor({v})", f"{100 * v:.2f}%"]) for v in TURNS]
    text = lines(
        {"step": k, "train_loss": FALLS[k], "eval_loss": spelt[k], "other": stray}
        for k in range(12)
    )
    text = text[: rng.randrange(len(text) // 3, len(text))]
    (run,) = runs(text, "log.jsonl")
    whole = len(run.metrics[0].validation)
    assert whole - text.count("\n") in (0, 1) and run.framework == "other"
    assert (points(run), training(run)) == ([*enumerate(TURNS[:whole])], FALLS[:whole])


@pytest.mark.parametrize("ending", ["", "epoch,val_loss,lr,f1\n", "3,tensor(0.4, dev"])
def test_a_column_goes_on_under_a_header_that_spells_it_otherwise(runs, ending):
    (run,) = runs("Epoch,Val Loss\n0,0.9\n1,0.8\nepoch,val_loss,lr\n2,0.7,0.1\n" + ending, "a.csv")
    assert points(run) == [(0, 0.9), (1, 0.8), (2, 0.7)]


def test_a_json_line_may_nest_its_metrics(runs):
    nested = (
        {"epoch": k, "train": {"loss": FALLS[k]}, "val": {"loss": v}} for k, v in enumerate(TURNS)
    )
    (run,) = runs(lines(nested))
    assert (points(run), training(run)) == ([*enumerate(TURNS)], FALLS)


def test_a_header_may_be_a_comment_as_numpy_writes_it(runs, tmp_path):
    np.savetxt(tmp_path / "a", np.c_[range(12), TURNS], header="step val_loss")
    assert points(runs((tmp_path / "a").read_text())[0]) == [*enumerate(TURNS)]


def two_runs(first, second, interleaved=False):
    rows = [
        [*name, k, curve[k]] for name, curve in ((first, TURNS), (second, LOWER)) for k in range(12)
    ]
    return sorted(rows, key=lambda row: row[-2]) if interleaved else rows


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        (table("run,epoch,val_loss", two_runs("a", "b")), ["a", "b"]),
        (table("run_id,epoch,val_loss", two_runs("b", "a", True)), ["b", "a"]),
        (table("fold,epoch,val_loss", two_runs([0], [1], True)), ["fold 0", "fold 1"]),
        (table("model,seed,epoch,val_loss", two_runs(["a", 1], ["a", 2])), ["seed 1", "seed 2"]),
        (table("optimizer,epoch,val_loss", two_runs(["sgd"], ["adam"], True)), ["sgd", "adam"]),
        (table("lr,epoch,val_loss", two_runs([0.1], [0.01])), ["lr 0.1", "lr 0.01"]),
        (table("epoch,val_loss", two_runs([], [])), ["run 1", "run 2"]),
        (lines({"run": r, "step": k, "val_loss": v} for r, k, v in two_runs("a", "b")), ["a", "b"]),
        ({"a": {"val_loss": TURNS}, "b": {"val_loss": LOWER}}, ["a", "b"]),
        ([{"val_loss": TURNS}, {"val_loss": LOWER}], ["run 1", "run 2"]),
    ],
    ids=range(10),
)
def test_runs_that_share_a_file_are_told_apart(runs, content, labels):
    found = runs(content)
    assert [run.label for run in found] == labels
    assert [points(run) for run in found] == [[*enumerate(TURNS)], [*enumerate(LOWER)]]
    assert not any(map(said, found))


def test_two_columns_may_be_needed_to_tell_runs_apart(runs):
    rows = [[model, seed, k, 1 / (k + 1)] for model in "ab" for seed in (1, 2) for k in range(3)]
    labels = [run.label for run in runs(table("model,seed,epoch,val_loss", rows))]
    assert labels == ["a seed 1", "a seed 2", "b seed 1", "b seed 2"]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("name,epoch,val_loss", [[f"ckpt{k}", k, TURNS[k]] for k in range(12)]),
        ("lr,epoch,val_loss", [[0.1 ** (k // 4), k, TURNS[k]] for k in range(12)]),
        (
            "host,epoch,val_loss",
            [["a", k, TURNS[k]] for k in range(9)] + [["b", k, TURNS[k]] for k in range(6, 12)],
        ),
        ("epoch,val_loss", [[k, TURNS[k]] for k in random.Random(0).sample(range(12), 12)]),
    ],
)
def test_a_column_that_only_changes_along_a_run_does_not_split_it(runs, header, rows):
    (run,) = runs(table(header, rows))
    assert points(run) == [*enumerate(TURNS)]


@pytest.mark.parametrize("by_epoch", [False, True])
@pytest.mark.parametrize(
    ("header", "train", "validation"),
    [
        ("epoch,phase,loss", ["train"], ["val"]),
        ("step,metric,value", ["loss"], ["val_loss"]),
        ("step,run,tag,value", ["train", "epoch_loss"], ["validation", "epoch_loss"]),
    ],
)
def test_a_row_for_each_value_gives_the_same_curves(runs, header, train, validation, by_epoch):
    rows = [[k, *train, FALLS[k]] for k in range(12)]
    rows += [[k, *validation, TURNS[k]] for k in range(12)]
    (run,) = runs(table(header, sorted(rows) if by_epoch else rows))
    assert (points(run), training(run), said(run)) == ([*enumerate(TURNS)], FALLS, "")


def test_any_column_of_numbers_can_be_watched(runs):
    text = table(
        "epoch,lr,loss,error_rate,note", ([k, 0.1, FALLS[k], TURNS[k], "ok"] for k in range(12))
    )
    (run,) = runs(text, metric="error_rate")
    assert [metric.name for metric in run.metrics] == ["loss", "lr", "error_rate"]
    assert run.metric("error_rate").validation.values.tolist() == TURNS and not held_out(run)


@pytest.mark.parametrize(("sign", "better"), [(1, "min"), (-1, "max")])
def test_a_name_that_says_nothing_goes_by_its_twin_or_its_first_checks(runs, sign, better):
    falls, turns = [sign * v for v in FALLS], [sign * v for v in TURNS]
    worsens = [sign * k for k in range(12)]
    with_twin = runs({"train_thing": falls, "val_thing": worsens})[0].metrics[0]
    alone = runs({"val_thing": turns})[0].metrics[0]
    assert with_twin.direction == alone.direction == better
    assert "training rows" in with_twin.guess and "first checks" in alone.guess


@pytest.mark.parametrize("tag", ["validation-tag-epoch_loss", "run-.-tag-epoch_val_loss"])
def test_either_of_keras_tags_means_val_loss(runs, tag):
    (run,) = runs(table("Wall time,Step,Value", ([9, *p] for p in enumerate(TURNS))), f"{tag}.csv")
    assert (run.metrics[0].monitor, run.shown_offset, len(run.metrics)) == ("val_loss", 1, 1)


@pytest.mark.parametrize(("first", "offset"), [(0, 1), (1, 0), (10, 1)])
def test_keras_shows_the_files_epoch_plus_one(runs, first, offset):
    (run,) = runs(table("epoch,loss,val_loss", ([first + k, 1, v] for k, v in enumerate(TURNS))))
    assert (run.shown_offset, points(run)[0]) == (offset, (first, TURNS[0]))


@pytest.mark.parametrize(
    ("metrics", "fitness"),
    [
        ("metrics/mAP50(B),metrics/mAP50-95(B)", 0.25),
        ("metrics/mAP50-95(B),metrics/mAP50-95(M)", 0.75),
        ("metrics/mAP50-95(B),metrics/mAP50-95(P)", 0.75),
        ("metrics/accuracy_top1,metrics/accuracy_top5", 0.375),
        ("metrics/mIoU,metrics/pixel_acc", 0.5),
    ],
)
def test_ultralytics_is_watched_by_its_fitness(runs, metrics, fitness):
    (run,) = runs(f"epoch,train/loss,{metrics},val/loss\n1,2,0.5,0.25,3\n")
    assert (run.metrics[0].name, run.metrics[0].direction) == ("fitness", "max")
    assert points(run) == [(1, fitness)]


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("param_C,mean_test_score,rank_test_score", "search results"),
        ("max_depth,train_score,test_score", "search results, with a model for each 'max_depth'"),
        ("train_size,train_score,test_score", "a learning curve"),
        ("fit_time,score_time,test_score", "cross-validation scores"),
        ("fold,train_loss,val_loss", "one row for each 'fold'"),
        ("age,fare,height", "no training curve.* it has 'age', 'fare', 'height'"),
    ],
)
def test_a_table_that_is_no_run_is_told_what_it_is(runs, header, cause):
    with pytest.raises(InputError, match=cause):
        runs(table(header, ([k + 1, FALLS[k], TURNS[k]] for k in range(12))))


def test_too_many_runs_are_refused(runs):
    with pytest.raises(InputError, match="limit of 1,000 runs"):
        runs(table("epoch,val_loss", [[0, 1], [1, 2]] * 1001))
