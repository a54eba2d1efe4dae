"""Editing the data: the sandbox's points, and the roles of a table's columns."""

import re

from regtui.concepts.board import ADD, Board, Point
from regtui.controls import show
from regtui.errors import InputError
from regtui.plain.names import listed, meant
from regtui.plain.narrator import Narrator
from regtui.ui import grip, roles

ROLES = {
    "target": "Choose the column of your table to predict.",
    "feature": "Choose the column that is the x of the curve.",
    "group": "Choose the column that says who a row belongs to.",
    "time": "Choose the column that says when a row happened.",
    "exclude": "Leave a column out, or take it back.",
}


def _board(narrator: Narrator) -> Board:
    if board := grip.board_of(narrator.explorer):
        return board
    raise InputError("points cannot be changed here. Type tab sandbox for some that can")


def _said(number: int, point: Point) -> str:
    x, y, *label = point
    kind = f", class {'AB'[int(label[0])]}" if label else ""
    return f"Point {number}: x {x:.3g}, y {y:.3g}{kind}."


def list_points(narrator: Narrator) -> None:
    points = sorted(_board(narrator).points.items(), key=lambda entry: entry[1])
    narrator.say(*[_said(*entry) for entry in points] or ["There are no points yet."])


def _number(board: Board, typed: str) -> int:
    if typed not in map(str, board.points):
        raise InputError("give the number of a point. Type list for them")
    return int(typed)


def _point(board: Board, typed: str, label: Point) -> Point:
    """`label` is the class that it has unless another is typed."""
    try:
        x, y, *given = map(float, ADD.tidy(re.sub(r"[\s,]+", ",", typed)).split(","))
    except ValueError:
        raise InputError(f"give an x and a y{', and A or B' * board.flips}") from None
    if not (board.x.low <= x <= board.x.high and board.y.low <= y <= board.y.high):
        across, up = (f"{show(axis.low)} to {show(axis.high)}" for axis in (board.x, board.y))
        raise InputError(f"x must be from {across}, and y from {up}")
    if given and not board.flips:
        raise InputError("these points have no class")
    return board.within((x, y, *(given or label)))


def _take(narrator: Narrator, board: Board, number: int | None = None) -> None:
    narrator.explorer.choose_all(board.settings)
    narrator.say("Dropped." if number is None else _said(number, board.points[number]))
    narrator.report()


def add(narrator: Narrator, typed: str) -> None:
    board = _board(narrator)
    _take(narrator, *board.plus(_point(board, typed, (0.0,) * board.classes)))


def move(narrator: Narrator, typed: str) -> None:
    board, (which, _, place) = _board(narrator), typed.partition(" ")
    number = _number(board, which)
    _take(narrator, *board.changed(number, _point(board, place, board.points[number][2:])))


def drop(narrator: Narrator, typed: str) -> None:
    board = _board(narrator)
    _take(narrator, board.without(_number(board, typed)))


def flip(narrator: Narrator, typed: str) -> None:
    board = _board(narrator)
    if not board.flips:
        raise InputError("these points have no class")
    x, y, *label = board.points[number := _number(board, typed)]
    _take(narrator, *board.changed(number, (x, y, 1.0 - sum(label))))


def choose_column(narrator: Narrator, typed: str, role: str) -> None:
    explorer = narrator.explorer
    session = explorer.session
    if explorer.guide or not session.scenario.roles:
        raise InputError("that is for exploring a table of your own, opened with --table FILE")
    usable = [*session.scenario.roles, *["exclude"] * ("feature" not in session.scenario.roles)]
    if role not in usable:
        raise InputError(f"here you can choose {listed(usable)}")
    chosen = session.request().table
    offered = roles.offered_columns(chosen, role, session.concept.fits_one_feature)
    names = {name or "none": name for name in offered}
    if typed:
        roles.give_role(explorer, role, names[meant(typed, names, "usable column")])
        narrator.report()
        return
    now = vars(chosen) | {
        "feature": ", ".join(chosen.features),
        "exclude": ", ".join(chosen.excluded),
    }
    narrator.voice.quote(f"Now: {now[role] or 'none'}. Type {role} and one of {listed(names)}.")


def fix(narrator: Narrator) -> None:
    explorer = narrator.explorer
    if explorer.guide or not (advice := roles.advice(explorer)):
        raise InputError("there is no finding here with a column to change")
    roles.take_advice(explorer, *advice)
    narrator.report_afresh()
