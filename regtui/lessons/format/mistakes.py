"""Where a lesson file departs from its schema, said in an instructor's words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from regtui.errors import InputError
from regtui.lessons.format.schema import Reveal, Step, Strict

S = TypeVar("S", bound=Strict)


class LessonError(InputError):
    """A lesson with mistakes. The message is the first; `mistakes` holds them all."""

    def __init__(self, mistakes: list[str]) -> None:
        more = f" (and {len(mistakes) - 1} more; --check lists them)" if len(mistakes) > 1 else ""
        super().__init__(mistakes[0] + more)
        self.mistakes = mistakes


def _allowed(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType(types):
            numeric = any(isinstance(one, inspect.FloatType) for one in types)
            left_out = (inspect.NoneType, inspect.IntType) if numeric else inspect.NoneType
            return " or ".join(_allowed(one) for one in types if not isinstance(one, left_out))
        case inspect.LiteralType(values):
            return "one of " + ", ".join(map(str, values))
        case inspect.StrType(pattern=str()):
            return "1 to 60 letters, digits, dots, dashes and underscores, in quotes"
        case inspect.StrType(min_length=least, max_length=most):
            return "text in quotes" + (f", of {least or 0} to {most} characters" if most else "")
        case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high):
            noun = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            return noun + f" from {low}" * (low is not None) + f" to {high}" * (high is not None)
        case inspect.BoolType():
            return "true or false"
        case inspect.ListType(item, max_length=most):
            return f"a list{f' of up to {most}' if most else ''}, each {_allowed(item)}"
        case inspect.StructType(fields=fields):
            return f"a table with the keys {', '.join(field.name for field in fields)}"
        case inspect.DictType(value_type=inspect.UnionType()):
            return 'a table of numbers and quoted words, such as { degree = 3, restore = "on" }'
    return "a table under a heading in double brackets"


def _value_faults(key: str, value: object, annotation: Any) -> Iterator[str]:
    try:
        msgspec.convert(value, annotation)
        return
    except msgspec.ValidationError:
        kind = inspect.type_info(annotation)
    inner: list[str] = []
    match kind, value:
        case inspect.StructType(part), dict():
            inner = [f"{key}: {fault}" for fault in _faults(value, part)]
        case inspect.ListType(inspect.StructType(part)), list():
            for place, item in enumerate(value, 1):
                faults = _faults(item, part) if isinstance(item, dict) else ()
                inner += [f"{key.removesuffix('s')} {place}: {fault}" for fault in faults]
    given = str(value).lower() if isinstance(value, bool) else repr(value)
    given = given if len(given) <= 60 else given[:57] + "..."
    yield from inner or [f"`{key}` cannot be {given}; it must be {_allowed(kind)}"]


def _faults(raw: dict[str, Any], kind: Any) -> Iterator[str]:
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    for key, value in raw.items():
        if key in fields:
            yield from _value_faults(key, value, fields[key].type)
        else:
            yield f"unknown key `{key}`; the keys are {', '.join(fields)}"
    for key, field in fields.items():
        if field.required and key not in raw:
            yield f"`{key}` is missing; it must be {_allowed(inspect.type_info(field.type))}"


def convert(raw: dict[str, Any], kind: type[S], where: str) -> S:
    """The table as a `kind`, or a LessonError with every key that does not suit."""
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        faults = list(_faults(raw, kind)) or [str(error)]
        raise LessonError([f"{where}: {fault}" for fault in faults]) from None


def _keys_for_a_tab(step: Step) -> list[str]:
    """The keys that the step gives, of those that mean something only on a tab."""
    shared = ("settings", "views", "figures", "verdict", "open_test", "seeds")
    own = (*shared, "features", "controls", "personal")
    return [key for key in own if getattr(step, key)] + [
        f"then.{key}" for key in shared if getattr(step.then, key)
    ]


def format_mistakes(step: Step, version: int) -> list[str]:
    """What the step uses that is newer than the format that its lab states."""
    third = {
        '`kind = "write"`': step.kind == "write",
        "`select_all`": step.select_all,
        "a step with no `tab`": not step.tab,
    }
    newer = [name for name, used in third.items() if used and version < 3]
    mend = f"the lab says format {version}; write `format = 3` at its top"
    return [f"{name} needs format 3, but {mend}" for name in newer[:1]]


def shape_mistakes(step: Step) -> list[str]:
    """Keys that do not go with the step's kind, or that it lacks."""
    asks = step.kind in ("predict", "quiz")
    numeric = step.answer is not None
    stray = [] if step.tab else _keys_for_a_tab(step)
    faults = {
        f'`tab` is missing, such as "fit"; it is needed for `{"`, `".join(stray)}`': bool(stray),
        'a challenge needs a `goal`, such as "val_error < 5"': (
            step.kind == "challenge" and not step.goal
        ),
        'a challenge needs the `controls` that it unlocks, such as ["degree"]': (
            step.kind == "challenge" and not step.controls
        ),
        "only a challenge takes `goal`": step.kind != "challenge" and bool(step.goal),
        "only a challenge takes `tries`": step.kind != "challenge" and bool(step.tries),
        "with `tries`, the score is hidden, so `open-test` and `seeds` cannot show it": (
            bool(step.tries and ("open-test" in step.controls or step.seeds))
        ),
        "a question needs either `options` (2 to 6) or `answer`": (
            asks and (len(step.options) == 1 or bool(step.options) == numeric)
        ),
        "only a predict or quiz takes `options` or `answer`": (
            not asks and (bool(step.options) or numeric)
        ),
        "a question takes no `controls`: its keys answer it": (
            (asks or step.kind == "write") and bool(step.controls)
        ),
        "`select_all` goes with `options`": step.select_all and not step.options,
        "a write step takes no `then`: its answer can be changed afterwards": (
            step.kind == "write" and step.then != Reveal()
        ),
        "`slips` go with `answer`": bool(step.slips) and not numeric,
        "write `right = true` or `right = false` without quotes": any(
            option.right in ("true", "false") for option in step.options
        ),
        "two options share an id": len(set(step.option_ids)) < len(step.options),
        "an explain step takes no `then` or `points`": (
            step.kind == "explain" and (step.then != Reveal() or bool(step.points))
        ),
        "a challenge's `then` takes no `settings`: the learner chose them": (
            step.kind == "challenge" and bool(step.then.settings)
        ),
        "a personal step's seed comes from the name, so `controls` and `then` cannot change it": (
            step.personal and "seed" in (*step.controls, *step.then.settings)
        ),
    }
    return [message for message, found in faults.items() if found]
