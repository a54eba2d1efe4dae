"""What the records of a training log mean: its runs, and their curves."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from regtui.data.logs import boosting, frameworks, names
from regtui.data.logs.curves import CurveMaker
from regtui.data.logs.direction import guessed_direction
from regtui.data.logs.long_format import widened
from regtui.data.logs.not_runs import refuse_if_no_run
from regtui.data.logs.records import Records
from regtui.data.logs.run_log import Curve, Framework, Metric, RunLog, Unit
from regtui.data.logs.several_runs import split_runs, watched_columns
from regtui.data.logs.timeline import Timeline, find_counting, find_timeline
from regtui.data.reading.text import listed, quoted
from regtui.errors import InputError


def runs_in(name: str, records: Records) -> list[RunLog]:
    """The runs that these records hold, each with its curves. `name` is what messages call the
    file. A run's label is empty if it is the only one."""
    refuse_if_no_run(name, records)
    parts = split_runs(name, widened(records))
    runs = [replace(_run(name, part), label=label) for label, part in parts]
    if not (with_curves := [run for run in runs if run.metrics]):
        raise InputError(why_no_validation(name, runs))
    return with_curves


def why_no_validation(name: str, runs: Sequence[RunLog]) -> str:
    """The refusal for a file none of whose runs has a held-out metric."""
    return name + runs[-1].lacks


def _run(name: str, records: Records) -> RunLog:
    """The run in these records. It has no metrics if they hold no curve."""
    framework = frameworks.framework_of(records)
    records = frameworks.tidied(records, framework)
    named = _validation_columns(records, framework)
    if not (watched := watched_columns(records)):
        return RunLog("", framework, "row", (), lacks=_lacks(records, named, {}, "row"))
    counting = find_counting(records, watched, _goes_by_step(records, framework, watched[0]))
    if counting.fault:
        raise InputError(f"{name}: {counting.fault}")
    timeline = find_timeline(records, counting)
    unit = _unit(timeline, framework)

    curves, notes, maker = {}, {}, CurveMaker(timeline)
    for column, entries in records.columns.items():
        if not names.is_counter(column):
            curves[column], notes[column] = maker.curve(column, entries)
    usable = {key: curve for key, curve in curves.items() if np.isfinite(curve.values).any()}
    trained = any(map(names.is_training, usable))
    held_out, on_sets = boosting.sort_sets({c: usable[c] for c in named if c in usable}, trained)
    left_out = [f"Left out: {why}." for why in _faults(records, named, curves, unit)[:2]]

    # A training curve that is all NaN is no metric to watch, but it tells of divergence.
    taken = {*held_out, *(column for column in named if column not in usable)}
    others = [column for column in curves if len(curves[column]) and column not in taken]
    losses = names.training_losses(others)
    rest = [column for column in dict.fromkeys([*losses, *others]) if column in usable]
    twins = names.training_twins(held_out, others)
    twins |= names.training_twins(rest, filter(names.is_training, others))
    metrics = []
    for column in [*held_out, *rest]:
        training = curves[twins[column]] if column in twins else None
        metric = Metric(curves[column], training, None, notes[column], held_out=column in taken)
        metrics.append(_explained(name, metric, framework))
    if held_out:
        metrics[: len(held_out)] = _default_first(metrics[: len(held_out)], framework, on_sets)

    run = RunLog(
        "",
        framework,
        unit,
        tuple(metrics),
        curves[losses[0]] if losses else None,
        (*timeline.notes, *records.notes, *left_out),
        lacks="" if held_out else _lacks(records, named, curves, unit),
    )
    if not metrics or unit == "check":
        return run
    return replace(run, shown_offset=frameworks.shown_offset(framework, records, metrics[0]))


def _validation_columns(records: Records, framework: Framework) -> list[str]:
    if _is_download(records, framework):
        return [column for column in records.columns if column.casefold() == "value"]
    named = names.validation_names(records.columns)
    fitness = framework == "ultralytics" and frameworks.FITNESS in records.columns
    return [frameworks.FITNESS] * fitness + named


def _is_download(records: Records, framework: Framework) -> bool:
    measures = [column.casefold() for column in records.columns if not names.is_counter(column)]
    return framework == "tensorboard" and "value" in measures and not names.watched(measures)


def _goes_by_step(records: Records, framework: Framework, checked: str) -> bool:
    """Whether checks are known by their step, even where the log gives epochs too."""
    like_a_trainer = records.word == "entry" and checked.casefold().startswith("eval_")
    return framework in ("transformers", "tensorboard") or like_a_trainer


def _unit(timeline: Timeline, framework: Framework) -> Unit:
    if framework in boosting.LIBRARIES:
        return "round"
    return "epoch" if framework == "keras" and timeline.unit == "row" else timeline.unit


def _explained(name: str, metric: Metric, framework: Framework) -> Metric:
    """With its direction, and the name that early stopping knows it by."""
    called, notes = metric.name, metric.notes
    if framework == "tensorboard" and called.casefold() == "value":
        called, stem = frameworks.downloaded_tag(name), PurePath(name).stem
        if "train" in names.words(stem) and not names.validation_names([stem]):
            notes = (
                "By its name this file is a training curve; download the validation one.",
                *notes,
            )
    better, guess = names.direction(called), ""
    if better is None:
        better, guess = guessed_direction(metric.validation, metric.training)
    monitor = frameworks.monitor(framework, called) if metric.held_out else ""
    return replace(metric, direction=better, notes=notes, guess=guess, monitor=monitor)


def _default_first(metrics: list[Metric], framework: Framework, on_sets: str) -> list[Metric]:
    fitness = [m for m in metrics if framework == "ultralytics" and m.name == frameworks.FITNESS]
    last_set = (names.numbered_set(metrics[0].name) or (None,))[0]
    among = [m for m in metrics if (names.numbered_set(m.name) or (None,))[0] == last_set]
    whole_loss = [m for m in among if names.quantity(m.name) == ("loss",)]
    losses = [m for m in among if names.is_loss(m.name)]
    first, *rivals = fitness or whole_loss or losses or among
    notes = [*first.notes, *filter(None, [on_sets])]
    if rivals:
        what = "validation losses" if losses else "metrics"
        notes.append(f"This is the first of {len(rivals) + 1} {what}; metric picks another.")
    said = names.words(first.name)
    if "test" in said and len(said) <= 2 and framework not in boosting.LIBRARIES:
        notes.append("A test set that picks the checkpoint is really a validation set.")
    return [replace(first, notes=tuple(notes)), *(m for m in metrics if m is not first)]


def _faults(records: Records, named: list[str], curves: dict[str, Curve], unit: str) -> list[str]:
    """For each validation column that cannot be used, why not."""
    faults = []
    for name in named:
        curve = curves.get(name)
        if not curve:
            faults.append(records.columns[name].fault or f"{quoted(name)} has no validation values")
        elif not np.isfinite(curve.values).any():
            faults.append(
                f"{quoted(name)} has no validation values but NaN or infinity: "
                f"diverged at {unit} {curve.positions[0]:.12g}"
            )
    return faults


def _lacks(records: Records, named: list[str], curves: dict[str, Curve], unit: str) -> str:
    """Why there is no validation curve, after the file's name."""
    if faults := _faults(records, named, curves, unit):
        return f": {faults[0]}"
    has = f"; it has {found}" if (found := listed(records.columns)) else ""
    if not any(np.isfinite(curve.values).any() for curve in curves.values()):
        if records.printed:
            return f" holds no curve: no lines are like “epoch 3 val_loss: 0.52”{has}"
        return f" holds no curve: no column has numbers to follow{has}"
    if names.first_spelling(records.columns, names.COUNTERS) or any(map(names.direction, curves)):
        return (
            f" has no validation values: no column is named like val_loss or eval_loss{has}. "
            "--metric NAME watches any column of numbers"
        )
    return (
        " holds no training curve: no column counts epochs or steps, or is named like a loss"
        f"{has}. For a table of data, use --table"
    )
