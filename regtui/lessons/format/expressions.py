"""The arithmetic that a lesson may use in its goals, answers and {placeholders}.

An expression is parsed and walked, never executed: it can read figures and do sums, no more.
"""

from __future__ import annotations

import ast
import copy
import math
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, Protocol

from regtui.controls import Setting
from regtui.errors import InputError
from regtui.scene import spell
from regtui.spelling import percent, times

_LONGEST, _LARGEST = 400, 1e300
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_STYLE = re.compile(r"(.*):(%|times|\.\d[f%])", re.DOTALL)
_LAMBDA = re.compile(r"""("[^"]*"|'[^']*')|\blambda\b""")

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "min": min,
    "max": max,
    "sqrt": math.sqrt,
    "round": lambda value, digits=None: round(float(value), digits),
}
_OVER_SEEDS = ("count", "median")
_PLAIN_NODES = (
    *(ast.Name, ast.UnaryOp, ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp),
    *(ast.keyword, ast.Load, ast.Not, ast.And, ast.Or, *_OPERATORS),
)
_ALLOWED = (
    "use numbers, 'words', figure and control names, + - * / **, < <= == != >= >, and, or, not, "
    "X if C else Y, list[N], abs, min, max, round, sqrt, before.NAME, at(CONTROL=VALUE).NAME, "
    "count(CONDITION) and median(NAME)"
)


class Scope(Protocol):
    """Where an expression's names get their values."""

    def value(self, name: str) -> object: ...
    def text(self, name: str) -> str: ...
    def before(self) -> Scope: ...
    def at(self, changes: Mapping[str, Setting]) -> Scope: ...
    def seeds(self) -> list[Scope]: ...


def _allowed(node: ast.AST) -> bool:
    match node:
        case ast.Constant(int() | float() | str()) | ast.Subscript(_, ast.Constant(int())):
            return True
        case ast.Attribute(ast.Name("before") | ast.Call(ast.Name("at"))):
            return True
        case ast.Call(ast.Name("at"), [], keywords):
            return all(keyword.arg for keyword in keywords)
        case ast.Call(ast.Name(name), [inner], []) if name in _OVER_SEEDS:
            # One inside another would multiply the work by the number of seeds.
            return not any(getattr(n, "id", "") in _OVER_SEEDS for n in _callees(inner))
        case ast.Call(ast.Name(name), [_, *_], []):
            return name in _FUNCTIONS
    return isinstance(node, _PLAIN_NODES)


def _callees(tree: ast.expr) -> list[ast.expr]:
    return [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]


@lru_cache(1024)
def _parse(source: str) -> ast.expr:
    """The expression's tree, every branch of which is allowed."""
    if len(source) > _LONGEST:
        raise InputError(f"an expression may be at most {_LONGEST} characters long")
    # `lambda` names a control here, but is a keyword to Python's parser.
    legal = _LAMBDA.sub(lambda found: found[1] or "lambda_", " ".join(source.split()))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(legal, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(f"cannot read {source!r}; {_ALLOWED}") from None
    if refused := [node for node in ast.walk(tree) if not _allowed(node)]:
        part = ast.get_source_segment(legal, refused[0]) or source
        raise InputError(f"{part!r} is not allowed; {_ALLOWED}")
    return tree


def _name(identifier: str) -> str:
    return identifier.removesuffix("_")


def _scope(node: ast.expr, scope: Scope) -> Scope:
    """Where the name after a dot is read: `before`, or `at(...)`."""
    if isinstance(node, ast.Call):
        return scope.at({_name(k.arg or ""): _walk(k.value, scope) for k in node.keywords})
    return scope.before()


def _number(node: ast.expr, scope: Scope) -> float:
    value = _walk(node, scope)
    if not isinstance(value, int | float):
        raise InputError(f"{ast.unparse(node)} is {spell(value)!r}, which is not a number")
    return value


def _walk(node: ast.expr, scope: Scope) -> Any:
    match node:
        case ast.Constant(int() | float() | str() as value):
            return value
        case ast.Name(name):
            return scope.value(_name(name))
        case ast.Attribute(owner, name):
            return _scope(owner, scope).value(_name(name))
        case ast.Subscript(listed, ast.Constant(int() as place)):
            return _walk(listed, scope)[place]
        case ast.UnaryOp(ast.Not(), operand):
            return not _walk(operand, scope)
        case ast.UnaryOp(op, operand):
            return _OPERATORS[type(op)](_number(operand, scope))
        case ast.BinOp(left, op, right):
            result = _OPERATORS[type(op)](_number(left, scope), _number(right, scope))
            float(result)  # whole numbers overflow only here, and would grow too long to print
            return result
        case ast.BoolOp(op, operands):
            return (all if isinstance(op, ast.And) else any)(_walk(o, scope) for o in operands)
        case ast.Compare(left, ops, others):
            values = [_walk(operand, scope) for operand in (left, *others)]
            links = zip(ops, values, values[1:], strict=False)
            # A figure that does not exist yet, such as a sealed one, meets no condition.
            return None not in values and all(_OPERATORS[type(op)](a, b) for op, a, b in links)
        case ast.IfExp(condition, then, otherwise):
            return _walk(then if _walk(condition, scope) else otherwise, scope)
        case ast.Call(ast.Name("count"), [condition], []):
            return sum(bool(_walk(condition, run)) for run in scope.seeds())
        case ast.Call(ast.Name("median"), [figure], []):
            values = sorted(_number(figure, run) for run in scope.seeds())
            low, high = values[(len(values) - 1) // 2], values[len(values) // 2]
            return low if low == high else (low + high) / 2
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_number(argument, scope) for argument in arguments))
    raise InputError(f"{ast.unparse(node)!r} is not allowed; {_ALLOWED}")


def _shortfall(node: ast.expr, scope: Scope) -> float:
    if _walk(node, scope):
        return 0.0
    match node:
        case ast.BoolOp(op, operands):
            return (max if isinstance(op, ast.And) else min)(_shortfall(o, scope) for o in operands)
        case ast.Compare(left, [first, *ops], [middle, *others]) if ops:
            links = ast.Compare(left, [first], [middle]), ast.Compare(middle, ops, others)
            return _shortfall(ast.BoolOp(ast.And(), list(links)), scope)
        case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
            a, b = _walk(left, scope), _walk(right, scope)
            if {type(a), type(b)} in ({float}, {float, int}) and a != b:
                return float(abs(a - b) / max(abs(a), abs(b)))
    return math.inf


def _work_out(walk: Callable[[ast.expr, Scope], Any], source: str, scope: Scope) -> Any:
    try:
        return walk(_parse(source), scope)
    except InputError:
        raise
    except (ArithmeticError, IndexError, RecursionError, TypeError, ValueError) as error:
        raise InputError(f"{source!r} cannot be worked out: {error}") from None


def evaluate(source: str, scope: Scope) -> Any:
    value = _work_out(_walk, source, scope)
    if isinstance(value, int | float) and not abs(value) < _LARGEST:
        raise InputError(f"{source!r} is too large to be worked out")
    return value


class _Rounder(ast.NodeTransformer):
    """Puts in place of each figure, and of any sum that is shown whole, what a learner reads."""

    def __init__(self, scope: Scope, shown: Mapping[float, float], with_sums: bool) -> None:
        self.scope, self.shown, self.with_sums = scope, shown, with_sums

    def visit(self, node: Any) -> Any:
        called = getattr(getattr(node, "func", None), "id", "")
        is_figure = isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
        is_figure |= called in _OVER_SEEDS
        if is_figure or (self.with_sums and isinstance(node, ast.BinOp | ast.Call)):
            with suppress(InputError, ArithmeticError):  # a function's name, or an untaken branch
                value = _walk(node, self.scope)
                if isinstance(value, float) and (is_figure or value in self.shown):
                    # One that is not on this screen was seen elsewhere, to the usual four digits.
                    return ast.Constant(self.shown.get(value, float(f"{value:.4g}")))
        return node if is_figure else self.generic_visit(node)


def evaluate_rounded(
    source: str, scope: Scope, shown: Mapping[float, float], with_sums: bool
) -> Any:
    """As `evaluate`, on rounded figures. `shown` gives what an exact number appears as.
    `with_sums` also takes from the screen any part of the expression that it shows whole."""

    def walk(tree: ast.expr, scope: Scope) -> Any:
        return _walk(_Rounder(scope, shown, with_sums).visit(copy.deepcopy(tree)), scope)

    return _work_out(walk, source, scope)


def shortfall(condition: str, scope: Scope) -> float:
    """0 if the condition holds; else the gap in its worst inequality, over the larger side.

    It is infinite where nothing can be near: ==, two whole numbers, a tie, a missing figure.
    """
    if evaluate(condition, scope):
        return 0.0
    try:
        return float(_work_out(_shortfall, condition, scope))
    except InputError:  # in a part that the condition guards, such as a division by zero
        return math.inf


def first_unmet(condition: str, scope: Scope) -> str:
    """Of the parts that `and` joins, the first that is false; if none is, the whole."""
    tree = _parse(condition)
    parts = tree.values if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And) else []
    return next((part for part in map(ast.unparse, parts) if not evaluate(part, scope)), condition)


def names_in(source: str) -> list[str]:
    """The figures and controls of the learner's own scene that an expression reads, in order."""
    tree = _parse(source)
    callees = _callees(tree)
    found = [n for n in ast.walk(tree) if isinstance(n, ast.Name) and n not in callees]
    names = (_name(n.id) for n in sorted(found, key=lambda n: n.col_offset) if n.id != "before")
    return list(dict.fromkeys(names))


def _braced(found: re.Match[str]) -> tuple[str, str] | None:
    """The expression and its style, or None for a doubled brace."""
    if found[0] in ("{", "}"):
        around = found.string[max(found.start() - 15, 0) : found.end() + 15]
        raise InputError(
            f"the {found[0]} in {around!r} has no partner; write {{NAME}} for a value, "
            "and {{ or }} for a plain brace"
        )
    if found[1] is None:
        return None
    styled = _STYLE.fullmatch(found[1])
    return (styled[1], styled[2]) if styled else (found[1], "")


def placeholders(template: str) -> list[str]:
    """The expressions in a text."""
    return [braced[0] for braced in map(_braced, _PLACEHOLDER.finditer(template)) if braced]


def _placeholder(source: str, style: str, scope: Scope) -> str:
    value = evaluate(source, scope)
    if style:
        if not isinstance(value, int | float):
            raise InputError(f"{source!r} is not a number, so it cannot be shown as :{style}")
        return {"%": percent, "times": times}.get(style, lambda v: format(v, style))(value)
    match _parse(source):
        case ast.Name(name):
            return scope.text(_name(name))
        case ast.Attribute(owner, name):
            return _scope(owner, scope).text(_name(name))
    return spell(value)


def filled_values(template: str, scope: Scope) -> list[tuple[object, str]]:
    """Each value in a text, and how it is written there."""
    found = filter(None, map(_braced, _PLACEHOLDER.finditer(template)))
    return [(evaluate(part, scope), _placeholder(part, style, scope)) for part, style in found]


def fill(template: str, scope: Scope) -> str:
    """The text with each {expression} replaced by its value. {{ and }} are plain braces."""

    def replacement(found: re.Match[str]) -> str:
        braced = _braced(found)
        return _placeholder(*braced, scope) if braced else found[0][0]

    return _PLACEHOLDER.sub(replacement, template)
