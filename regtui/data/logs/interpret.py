"""What the records of a training log mean: its runs, and their curves."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from regtui.data.logs import names
from regtui.data.logs.records import Entries, Records
from regtui.data.logs.run_log import Curve, Framework, Metric, RunLog
from regtui.data.logs.timeline import Timeline, find_timeline
from regtui.data.reading.numbers import LARGEST
from regtui.data.reading.text import quoted
from regtui.engine.arrays import Mask, Vector
from regtui.errors import InputError


def runs_in(name: str, records: Records) -> list[RunLog]:
    """The runs that these records hold, each with its curves. `name` is what messages call the
    file. A run's label is empty if it is the only one."""
    return [_run(Path(name), records)]


def why_no_validation(name: str, runs: Sequence[RunLog]) -> str:
    """The refusal for a file none of whose runs has a held-out metric."""
    return f"{name} has no validation values"


def _run(path: Path, records: Records) -> RunLog:
    framework = _framework(records)
    if framework == "transformers":
        records = _without_closing_summary(records)
    elif framework == "lightning":
        records = _without_closing_validation(records)
    columns = records.columns

    held_out = _validation_columns(path.name, records, framework)
    others = [name for name in columns if name not in held_out and len(columns[name].rows)]
    twins = {name: names.training_twin(name, others) for name in held_out}
    losses = [name for name in others if names.is_loss(name) and "test" not in names.words(name)]
    loss = names.training_twin("val_loss", losses) or next(iter(losses), None)

    wanted = dict.fromkeys(filter(None, [*held_out, *twins.values(), loss]))
    used = np.zeros(len(records.lines), np.bool_)
    for name in wanted:
        used[columns[name].rows] = True
    timeline = find_timeline(path.name, records, used, framework in ("transformers", "tensorboard"))
    curves = {name: _curve(name, columns[name], timeline) for name in wanted}

    metrics, left_out = [], []
    for name in held_out:
        curve, notes = curves[name]
        twin = twins[name]
        if np.isfinite(curve.values).any():
            training = curves[twin][0] if twin and len(curves[twin][0]) else None
            metrics.append(Metric(curve, training, names.direction(name), notes))
        else:
            left_out.append(columns[name].fault or _without_values(curve, timeline.unit))
    if not metrics:
        raise InputError(f"{path.name}: {left_out[0]}")
    if framework == "tensorboard":
        metrics = [_named_by_file(metrics[0], path.stem)]
    remarks = [*timeline.notes, *records.notes, *(f"Left out: {why}." for why in left_out[:2])]
    return RunLog(
        "",
        framework,
        timeline.unit,
        _default_first(metrics, framework),
        curves[loss][0] if loss and len(curves[loss][0]) else None,
        tuple(remarks),
    )


def _framework(records: Records) -> Framework:
    columns = records.columns
    folded = {name.casefold() for name in columns}
    step = names.first_spelling(columns, names.STEP)
    if {"step", "value"} <= folded:
        return "tensorboard"
    if all(any(name.startswith(side) for name in folded) for side in ("metrics/", "train/")):
        return "ultralytics"
    timed = records.word == "entry" or any(name.endswith("_runtime") for name in folded)
    if step and timed and any(name.startswith("eval_") for name in folded):
        return "transformers"
    if {"epoch", "step"} <= folded and any(
        len(entries.rows) < len(records.lines) for entries in columns.values()
    ):
        return "lightning"
    return (
        "keras"
        if "loss" in folded and names.first_spelling(columns, ["val loss"]) and not step
        else "other"
    )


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
    steps = next(entries for name, entries in records.columns.items() if name.casefold() == "step")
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


def _validation_columns(name: str, records: Records, framework: Framework) -> list[str]:
    if framework == "tensorboard":
        return [column for column in records.columns if column.casefold() == "value"]
    if found := names.validation_names(records.columns):
        return found
    listed = ", ".join(quoted(column) for column in list(records.columns)[:6] if column)
    more = ", …" if len(records.columns) > 6 else ""
    raise InputError(
        f"{name} has no validation values: no column is named like val_loss or eval_loss"
        + (f"; it has {listed}{more}" if listed else "")
    )


def _without_values(curve: Curve, unit: str) -> str:
    if not len(curve):
        return f"{quoted(curve.name)} has no validation values"
    return (
        f"{quoted(curve.name)} has no validation values but NaN or infinity: "
        f"diverged at {unit} {curve.positions[0]:.12g}"
    )


def _curve(name: str, entries: Entries, timeline: Timeline) -> tuple[Curve, tuple[str, ...]]:
    """A column in order of time, with notes on what had to be decided."""
    notes = [entries.note] if entries.note else []
    checks = _checks(entries.values)
    if not checks.all():
        notes.append("NaN stands between most values, so it is taken for a gap.")
    rows, values = entries.rows[checks], entries.values[checks]
    places, repeated = timeline.arrange(rows)
    if repeated and not timeline.notes:
        article = "An" if timeline.unit == "epoch" else "A"
        notes.append(
            f"{article} {timeline.unit} comes again: the run resumed; the later rows count."
        )
    values = values[places]
    values = np.where(np.abs(values) > LARGEST, np.copysign(np.inf, values), values)
    return Curve(name, timeline.positions[rows[places]], values), tuple(notes)


def _checks(values: Vector) -> Mask:
    """All the values, unless NaN is this file's way to write "not checked this time"."""
    numbers = np.flatnonzero(~np.isnan(values))
    strides = np.diff(numbers)
    if (strides - 1).sum() < 2 or (strides > 1).mean() <= 0.5:
        return np.ones(len(values), np.bool_)
    checks = ~np.isnan(values)
    longest = max(strides.max(), numbers[0] + 1)
    checks[numbers[-1] :: longest] = True  # a check that was due, and is NaN, did diverge
    return checks


def _named_by_file(metric: Metric, stem: str) -> Metric:
    """TensorBoard calls every curve Value; its downloads are named RUN-tag-QUANTITY.csv."""
    tag = re.split(r"[-_]tag[-_]", stem)[-1]
    notes = metric.notes
    if "train" in names.words(stem) and not names.validation_names([stem]):
        notes = ("By its name this file is a training curve; download the validation one.", *notes)
    return replace(metric, direction=names.direction(tag), notes=notes)


def _default_first(metrics: list[Metric], framework: Framework) -> tuple[Metric, ...]:
    maps = [m for m in metrics if framework == "ultralytics" and names.is_map(m.name)]
    whole_loss = [m for m in metrics if names.quantity(m.name) == ("loss",)]
    losses = [m for m in metrics if names.is_loss(m.name)]
    first, *rivals = maps or whole_loss or losses or metrics
    notes = list(first.notes)
    if rivals:
        what = "mAP50-95 columns" if maps else "validation losses" if losses else "metrics"
        notes.append(f"This is the first of {len(rivals) + 1} {what}; metric picks another.")
    if "test" in names.words(first.name) and len(names.words(first.name)) <= 2:
        notes.append("A test set that picks the checkpoint is really a validation set.")
    return (replace(first, notes=tuple(notes)), *(m for m in metrics if m is not first))
