"""The manual's reference tables, made from the code. `python -m tests.reference` rewrites them."""

import inspect
import re
from pathlib import Path

from regtui import engine
from regtui.concepts.concept import Files
from regtui.concepts.tabs import TABS, concept_named
from regtui.controls import show
from regtui.data.logs.read import read_logs
from regtui.data.tables.read import read_table
from regtui.data.tables.table import Selection
from regtui.lessons.format.lesson import load_lesson
from regtui.practice.catalogue import exercises
from regtui.session import Session
from regtui.ui.screens.bindings import key_table

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "regtui" / "examples"


def example_files():
    table = Selection(read_table(EXAMPLES / "orders.csv"), "minutes", ("km",))
    return Files(table, read_logs([EXAMPLES / "training.csv"]))


def markdown(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(c.replace("|", "\\|") for c in line) + " |" for line in lines
    )


def keys():
    return markdown(["Key", "Action"], key_table())


def tabs():
    files, parts = example_files(), []
    for tab in TABS:
        concept, scenarios, first = concept_named(tab), [], None
        for scenario in concept.scenarios:
            session = Session(tab, files)
            session.start(tab, {"scenario": scenario.name})
            names = list(session.scene().values)
            figures = "as above" if names == first else ", ".join(names)
            controls = ", ".join(control.name for control in scenario.controls)
            scenarios.append([f"`{scenario.name}`", scenario.summary, controls, figures])
            first = names
        controls = [
            [f"`{name}`", control.key, control.allowed, show(control.default), control.help]
            for name, control in concept.declared.items()
        ]
        parts += [
            f"### {tab}\n\n{concept.summary}",
            markdown(["Scenario", "What it shows", "Controls", "Figures"], scenarios),
            markdown(["Control", "Key", "Values", "Default", "Meaning"], controls),
        ]
    return "\n\n".join(parts)


def call(name):
    parameters = inspect.signature(getattr(engine, name)).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "tick"]
    return f"{name}{inspect.Signature(bare)}"


def public_engine():
    rows = [
        [f"`{call(name)}`", inspect.getdoc(getattr(engine, name)).splitlines()[0]]
        for name in engine.__all__
    ]
    return markdown(["Name", "What it is"], rows)


def chapters():
    rows = [
        [f"`{c.id}`", c.title, f"{sum(s.core for s in c.steps)} of {len(c.steps)}", c.point]
        for c in load_lesson().chapters
    ]
    return markdown(["Id", "Chapter", "Steps on the core route", "Its point"], rows)


def exercise_table():
    rows = [[f"`{e.name}`", e.heading, ", ".join(e.chapters)] for e in exercises()]
    return markdown(["Name", "Task", "Chapters"], rows)


TABLES = {
    "exercises": exercise_table,
    "chapters": chapters,
    "keys": keys,
    "tabs": tabs,
    "engine": public_engine,
}


def refreshed(page):
    def table(found):
        return f"<!-- {found[1]} -->\n{TABLES[found[1]]()}\n<!-- /{found[1]} -->"

    return re.sub(r"<!-- (\w+) -->\n.*?<!-- /\1 -->", table, page.read_text("utf-8"), flags=re.S)


if __name__ == "__main__":
    for page in (ROOT / "docs").glob("*.md"):
        page.write_text(refreshed(page), "utf-8")
