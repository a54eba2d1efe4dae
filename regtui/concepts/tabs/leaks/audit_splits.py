"""Findings about groups and time: would a shuffled split leak, and does the user's own?"""

from collections.abc import Iterator

from regtui.concepts.tabs.leaks import audit_code
from regtui.concepts.tabs.leaks.audit_finding import Finding, Level, Remedy, both, score_text, short
from regtui.data.audit import Audit
from regtui.data.audit.given_split import GivenSplit
from regtui.data.audit.partings import Parting
from regtui.data.tables.columns import spelled
from regtui.engine.validation.scores import Score
from regtui.spelling import counted


def split_findings(audit: Audit) -> Iterator[Finding]:
    if split := audit.split:
        yield from (_given_groups(audit, split, group) for group in audit.groups)
        yield from (_given_times(audit, split, time) for time in audit.times)
    else:
        yield from (_group(audit, group) for group in audit.groups)
        yield from (_time(audit, time) for time in audit.times)
    if not (audit.groups or audit.times):
        yield Finding(
            "ok",
            "No groups or time found",
            "No column was found by which a split scores clearly lower than a shuffled one. "
            "If you know of one, name it with --group or --time.",
        )


def _lacking(parting: Parting, fate: str) -> str:
    return f" ({counted(parting.missing, 'row')} with none: {fate})" if parting.missing else ""


def _scores(parting: Parting, honest: str) -> list[tuple[str, Score]]:
    """The scores of 1-NN or, where that does no better than a guess, of the best model."""
    guesses = parting.scores.leaky.value <= 0 < parting.best.leaky.value
    return both(parting.best if guesses else parting.scores, "shuffled", honest)


def _unseen_split(parting: Parting) -> str:
    return " To have your own split judged, give its test rows with --test." * parting.named


def _slight(audit: Audit, parting: Parting) -> str:
    leaky, honest = (score_text(audit, s) for s in (parting.best.leaky, parting.best.honest))
    return f"Shuffling flatters some models, but hardly the best: {leaky}, against {honest}."


def _group(audit: Audit, group: Parting) -> Finding:
    name = short(group.column)
    evidence = f"{name} makes {counted(group.distinct, 'group')}{_lacking(group, 'each alone')}."
    met = "A shuffled split tests on groups that the model has already met."
    level: Level
    if not group.lower:
        level, headline = "ok", "No clear group leak"
        why = "Keeping them whole does not lower the score by more than luck could."
    elif group.leaks or group.named:
        level, headline, why = "leak", f"Groups leak: {name}", met
    elif group.certain:
        level, headline, why = "check", f"Groups may leak: {name}", _slight(audit, group)
    else:
        level, headline = "check", f"Is {name} a group?"
        why = "If new rows will have new values of it, a shuffled split flatters the model."
    return Finding(
        level,
        headline,
        f"{evidence} {why}{_unseen_split(group)}",
        f"to predict for a new {name}, keep each on one side of the split, as GroupKFold does.",
        _scores(group, "split by group"),
        audit_code.group_folds(group.column, group.distinct),
        None if group.named else Remedy("group", (group.column,)),
    )


def _time(audit: Audit, time: Parting) -> Finding:
    name = short(time.column)
    evidence = f"{name} holds {counted(time.distinct, 'moment')}{_lacking(time, 'left out')}."
    later = "shuffled split lets the model learn from rows later than those it predicts."
    level: Level
    if not time.lower:
        level, headline = "ok", "No clear time leak"
        why = "Training only on the past costs no more than luck and fewer rows explain."
    elif time.leaks:
        level, headline, why = "leak", f"Time leaks: {name}", f"A {later}"
    elif time.certain:
        level, headline, why = "check", f"Time may leak: {name}", _slight(audit, time)
    else:
        level, headline = "check", f"Is {name} a time?"
        evidence, why = f"{name} counts up as a time does.", f"If it is one, a {later}"
    return Finding(
        level,
        headline,
        f"{evidence} {why}{_unseen_split(time)}",
        "to forecast, train on the past and test on what follows, as TimeSeriesSplit does.",
        _scores(time, "split by time"),
        audit_code.time_folds(audit.case.selection.table.find(time.column)),
        None if time.named else Remedy("time", (time.column,)),
    )


def _level(audit: Audit, split: GivenSplit, crossed: Parting) -> Level:
    """How bad it is that the user's split ignores this column. One split rarely honours both
    groups and time, so a column that they did not name gives way to one that they honoured."""
    honoured = any(split.shared_groups(group.column) == 0 for group in audit.groups) or any(
        split.test_after_train(time.column) for time in audit.times
    )
    return "leak" if crossed.named or (crossed.leaks and not honoured) else "check"


def _not_in_test(parting: Parting) -> Finding:
    name = short(parting.column)
    return Finding(
        "check",
        f"Test table lacks {name}",
        f"The test table has no values of {name}, so your split cannot be judged by it.",
        f"add {name} to the test table, and run the audit again.",
    )


def _given_groups(audit: Audit, split: GivenSplit, group: Parting) -> Finding:
    name, shared = short(group.column), split.shared_groups(group.column)
    scores = _scores(group, "split by group")
    if shared is None:
        return _not_in_test(group)
    if not shared:
        evidence = f"No {name} is in both tables, so the test shows how a model does on new ones."
        return Finding("ok", "Your split keeps groups whole", evidence, "", scores)
    return Finding(
        _level(audit, split, group),
        f"{counted(shared, 'group')} in both tables",
        f"Training and test rows share {counted(shared, 'value')} of {name}, so the test does "
        "not show how the model does on new ones.",
        "put all the rows of a group in one table.",
        scores,
        audit_code.split_by_group(group.column),
        None if group.named else Remedy("group", (group.column,)),
    )


def _given_times(audit: Audit, split: GivenSplit, time: Parting) -> Finding:
    name, sides = short(time.column), split.sides(time.column)
    scores = _scores(time, "split by time")
    if sides is None:
        return _not_in_test(time)
    column = audit.case.selection.table.find(time.column)
    end, start = (spelled(split.both[time.column], t) for t in (sides[0].max(), sides[1].min()))
    evidence = f"By {name}, training ends at {end} and the test starts at {start}."
    if split.test_after_train(time.column):
        return Finding("ok", "Your test follows training", evidence, "", scores)
    return Finding(
        _level(audit, split, time),
        "Test is not after training",
        f"{evidence} The model learns from rows as late as those it predicts, or later.",
        "train on the rows before some moment, and test on the rest.",
        scores,
        audit_code.split_by_time(column),
        None if time.named else Remedy("time", (time.column,)),
    )
