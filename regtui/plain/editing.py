"""Editing the data: the sandbox's points, and the roles of a table's columns."""

import re
from collections.abc import Hashable

from regtui.concepts.board import ADD, Board, Point
from regtui.controls import show
from regtui.errors import InputError
from regtui.plain.names import listed, meant
from regtui.plain.narrator import Narrator
from regtui.plain.numerals import in_digits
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


def _state(board: Board) -> Hashable:
    return board.own, board.added, board.dropped


def _numbers(narrator: Narrator, board: Board) -> dict[int, int]:
    """From the number that the learner knows a point by to the board's, which edits change."""
    heard = narrator.point_numbers.get(_state(board), board.points)
    return dict(zip(heard, board.points, strict=True))


def list_points(narrator: Narrator) -> None:
    board = _board(narrator)
    points = sorted((board.points[place], n) for n, place in _numbers(narrator, board).items())
    narrator.say(*[_said(n, point) for point, n in points] or ["There are no points yet."])


def _chosen(narrator: Narrator, typed: str) -> tuple[Board, int, int]:
    """The board, and the learner's number and the board's for the point that is meant."""
    board = _board(narrator)
    numbers, typed = _numbers(narrator, board), in_digits(typed)
    if typed not in map(str, numbers):
        raise InputError("give the number of a point. Type list for them")
    return board, int(typed), numbers[int(typed)]


def _point(board: Board, typed: str, label: Point) -> Point:
    """`label` is the class that it has unless another is typed."""
    words = re.findall(r"[^\s,=]+", in_digits(typed).replace("minus ", "-"))
    values = ",".join(word for word in words if word not in ("to", "at", "x", "y", "class"))
    try:
        x, y, *given = map(float, ADD.tidy(values).split(","))
    except ValueError:
        raise InputError(f"give an x and a y{', and A or B' * board.flips}") from None
    if not (board.x.low <= x <= board.x.high and board.y.low <= y <= board.y.high):
        across, up = (f"{show(axis.low)} to {show(axis.high)}" for axis in (board.x, board.y))
        raise InputError(f"x must be from {across}, and y from {up}")
    if given and not board.flips:
        raise InputError("these points have no class")
    return board.within((x, y, *(given or label)))


def _take(narrator: Narrator, number: int, board: Board, place: int | None = None) -> None:
    """Go to this board, on which the learner's point `number` is at `place`, or is gone."""
    heard = [*_numbers(narrator, _board(narrator))]
    if place is None or [*board.points][-1] == place:  # a new or newly moved point goes last
        heard = [n for n in heard if n != number] + [number] * (place is not None)
    narrator.point_numbers[_state(board)] = heard
    narrator.explorer.choose_all(board.settings)
    narrator.say("Dropped." if place is None else _said(number, board.points[place]))
    narrator.report()


def add(narrator: Narrator, typed: str) -> None:
    board = _board(narrator)
    number = max([len(board.own) - 1, *_numbers(narrator, board)]) + 1
    _take(narrator, number, *board.plus(_point(board, typed, (0.0,) * board.classes)))


def move(narrator: Narrator, typed: str) -> None:
    which, _, to = typed.lower().removeprefix("point ").partition(" ")
    board, number, place = _chosen(narrator, which)
    _take(narrator, number, *board.changed(place, _point(board, to, board.points[place][2:])))


def drop(narrator: Narrator, typed: str) -> None:
    board, number, place = _chosen(narrator, typed)
    _take(narrator, number, board.without(place))


def flip(narrator: Narrator, typed: str) -> None:
    if not _board(narrator).flips:
        raise InputError("these points have no class")
    board, number, place = _chosen(narrator, typed)
    x, y, *label = board.points[place]
    _take(narrator, number, *board.changed(place, (x, y, 1.0 - sum(label))))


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
