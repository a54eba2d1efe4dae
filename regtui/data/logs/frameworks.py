"""Which framework wrote a log, and the habits of each that are no part of its curves."""

import re
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from regtui.data.logs import boosting, names
from regtui.data.logs.records import Entries, Records
from regtui.data.logs.run_log import Framework, Metric

FITNESS = "fitness"


def framework_of(records: Records) -> Framework:
    if records.framework:
        return records.framework
    columns = records.columns
    folded = {column.casefold() for column in columns}
    keras_tags = records.word == "point" and "epoch_val_loss" in folded
    if {"step", "value"} <= folded or keras_tags:
        return "tensorboard"
    if library := boosting.library_of_names(columns):
        return library
    if all(any(column.startswith(side) for column in folded) for side in ("metrics/", "train/")):
        return "ultralytics"
    if _is_transformers(records):
        return "transformers"
    sparse = any(len(entries.rows) < len(records.lines) for entries in columns.values())
    if {"epoch", "step"} <= folded and sparse and not records.printed and records.word != "entry":
        return "lightning"
    stepped = names.first_spelling(columns, names.STEP)
    keras = "loss" in folded and names.first_spelling(columns, ["val loss"]) and not stepped
    # What Keras itself prints is known by its timings, so any other output is a loop's own.
    return "keras" if keras and not records.printed else "other"


def _is_transformers(records: Records) -> bool:
    """A loop of one's own may say eval_loss too, but it does not time it as the Trainer does.
    Nor does it keep train_loss for the closing summary."""
    folded = {name.casefold(): entries for name, entries in records.columns.items()}
    timed = any(re.fullmatch(r"(eval_.*|train_)runtime", name) for name in folded)
    summaries = len(folded["train_runtime"].rows) if "train_runtime" in folded else 0
    return timed and ("train_loss" not in folded or len(folded["train_loss"].rows) <= summaries)


def tidied(records: Records, framework: Framework) -> Records:
    """Without what a framework logs after training, and with what it computes but does not log."""
    if framework == "transformers":
        return _without_closing_summary(records)
    if framework == "lightning" and names.first_spelling(records.columns, ["step"]):
        return _without_closing_validation(records)
    return _with_fitness(records) if framework == "ultralytics" else records


def _without_closing_summary(records: Records) -> Records:
    """Hugging Face ends with the mean training loss, and perhaps one more evaluation. That one
    scores whichever checkpoint was loaded at the end, so it is no point of the curve either."""
    summary = names.first_spelling(records.columns, ["train loss"])
    if summary is None or not len(records.columns[summary].rows):
        return records
    end = records.columns[summary].rows[-1]
    columns = {name: entries for name, entries in records.columns.items() if name != summary}
    loss = names.first_spelling(columns, ["loss"])
    if loss and (columns[loss].rows > end).any():
        return replace(records, columns=columns)  # training went on
    return _without_checks_from(end, replace(records, columns=columns))


def _without_closing_validation(records: Records) -> Records:
    """Lightning logs a trainer.validate() that follows the fit one step after the last check."""
    steps = next(
        entries for name, entries in records.columns.items() if names.spelt(name, ["step"])
    )
    checks = [records.columns[name].rows for name in names.validation_names(records.columns)]
    checked = np.isin(steps.rows, np.concatenate([[], *checks]))
    rows, values = steps.rows[checked], steps.values[checked]
    times = np.unique(values[np.isfinite(values)])
    strides = np.diff(times)
    if len(strides) < 3 or strides[-1] != 1 or strides[:-1].min() <= 2 or values[-1] != times[-1]:
        return records
    return _without_checks_from(rows[values == times[-1]][0], records)


def _without_checks_from(end: int, records: Records) -> Records:
    columns = dict(records.columns)
    for name in names.validation_names(columns):
        entries = columns[name]
        if (before := entries.rows < end).any() and not before.all():
            note = "The evaluation after training ended is no check, and does not count."
            columns[name] = Entries(entries.rows[before], entries.values[before], note)
    return replace(records, columns=columns)


def _with_fitness(records: Records) -> Records:
    """Ultralytics picks best.pt, and stops, by a fitness that results.csv leaves out."""

    def metrics(pattern: str) -> list[str]:
        return [c for c in records.columns if re.fullmatch(pattern, "".join(names.words(c)))]

    # Segmentation and pose have a second mAP. Semantic segmentation and depth have none.
    parts = metrics(r"metricsmap(5095|05095)[bmp]?") or metrics("metrics(miou|delta1)")
    tops = metrics("metricsaccuracytop[15]")
    found = [records.columns[name] for name in parts or tops]
    if not found or FITNESS in records.columns:
        return records
    if not all(np.array_equal(entries.rows, found[0].rows) for entries in found):
        return records
    with np.errstate(all="ignore"):
        values = np.sum([entries.values for entries in found], 0) / (1 if parts else len(found))
    called = " and ".join(name.partition("/")[2] or name for name in parts or tops)
    how = "" if len(found) == 1 else "the sum of " if parts else "the mean of "
    note = f"Fitness is {how}{called}, as Ultralytics computes it."
    return replace(
        records, columns={FITNESS: Entries(found[0].rows, values, note)} | records.columns
    )


def downloaded_tag(name: str) -> str:
    """TensorBoard calls every curve Value; its downloads are named RUN-tag-QUANTITY.csv."""
    stem = PurePath(PurePath(name).name.removesuffix(".gz")).stem
    return re.split(r"[-_]tag[-_]", stem)[-1]


def monitor(framework: Framework, name: str) -> str:
    """What the framework's early stopping calls a held-out column or tag, if not by its name."""
    if framework in boosting.LIBRARIES:
        return boosting.metric_of(name)
    # Keras gives TensorBoard val_loss as epoch_loss in a folder of its own, or as epoch_val_loss.
    tag = re.search(r"(?:^|[/_ ])epoch_(?:val_)?(\w+)$", name)
    return f"val_{tag[1]}" if tag and framework == "tensorboard" else ""


def shown_offset(framework: Framework, records: Records, metric: Metric) -> int:
    """1 where the file counts from 0 and the framework prints, or saves, the same epoch from 1."""
    if framework == "tensorboard":
        return int(bool(metric.monitor))
    counter = names.first_spelling(records.columns, names.COUNTERS)
    first = records.columns[counter].values[:1].tolist() if counter else [0]
    if records.printed or first == [1]:
        return 0
    if framework == "ultralytics":  # early YOLOv8 logs from 0. YOLOv5, with no (B), prints so too.
        return int(first == [0] and any("(B)" in name for name in records.columns))
    return int(framework in ("keras", "lightgbm"))
