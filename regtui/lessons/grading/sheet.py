"""The grade sheet, as CSV."""

import csv
import io
import re

from regtui.lessons.format.schema import Step
from regtui.lessons.grading.gradebook import Gradebook, Row
from regtui.lessons.grading.marking import points, points_text
from regtui.render.theme import Theme

# Where the list separator is a semicolon, a spreadsheet also starts a cell after each.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@＝＋－＠])""")


def text_cell(text: str) -> str:
    """Text on which neither a spreadsheet nor a terminal will act."""
    return _FORMULA.sub(r"\1'", Theme.FULL.text(text))


def _step_cell(step: Step, row: Row) -> str:
    if step.kind == "write":
        return " ".join(row.handin.record(step.id).answers[-1:])
    return points_text(points([step], row.shares))


def grade_sheet(book: Gradebook, detail: bool) -> str:
    """A header, then a row a student. In detail, the file and each step follow the total."""
    chapters, steps, text = book.lesson.chapters, book.marker.steps, io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    header = ["student", *(chapter.title for chapter in chapters), "total"]
    writer.writerow(map(text_cell, header + ["file", *(step.id for step in steps)] * detail))
    for row in book.rows:
        totals = [*(points(chapter.steps, row.shares) for chapter in chapters), row.total]
        details = [row.path, *(_step_cell(step, row) for step in steps)] if detail else []
        writer.writerow(map(text_cell, [row.student, *map(points_text, totals), *details]))
    return text.getvalue()
