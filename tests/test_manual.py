"""The manual is held against the product."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.driving import terminal_for
from tests.reference import ROOT, refreshed

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return [line for line in lines if line.startswith("regtui")]


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda page: page.name)
@pytest.mark.long
def test_every_regtui_command_shown_runs(page, tmp_path):
    for line in ["regtui examples", *commands(page)]:
        script = f'regtui() {{ "{sys.executable}" -m regtui "$@"; }}\n{line}'
        run = subprocess.run(
            ["bash", "-c", script],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert run.returncode == 0, (line, run.stderr)


@every_page
def test_reference_tables_are_current(page):
    assert page.read_text("utf-8") == refreshed(page), "run python -m tests.reference"


@every_page
def test_links_lead_somewhere_and_the_readme_lists_every_page(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")


def test_the_lab_in_the_format_page_passes_its_check(regtui, tmp_path):
    (lab,) = blocks(ROOT / "docs" / "lab-format.md", "toml")
    (tmp_path / "lab.toml").write_text(lab, "utf-8")
    status, _, err = regtui("tour", tmp_path / "lab.toml", "--check")
    assert (status, err) == (0, "")


@pytest.mark.parametrize("page", ["architecture.md", "logs.md"])
def test_a_python_example_prints_what_its_comment_says(page, capsys):
    (code,) = blocks(ROOT / "docs" / page, "python")
    exec(code, {})
    assert capsys.readouterr().out == code.rpartition("# ")[2]


def test_a_concept_is_one_new_folder_and_one_registry_line(tmp_path):
    guide = ROOT / "docs" / "add-a-concept.md"
    (module, line), (page,) = blocks(guide, "python"), blocks(guide, "toml")
    tabs = shutil.copytree(ROOT / "regtui", tmp_path / "regtui") / "concepts" / "tabs"
    (tabs / "bins").mkdir(exist_ok=True)
    (tabs / "bins" / "__init__.py").write_text(module, "utf-8")
    (tabs / "bins" / "page.toml").write_text(page, "utf-8")
    registry = tabs / "__init__.py"
    registry.write_text(registry.read_text().replace("TABS = {\n", "TABS = {\n" + line))
    command = ["env", "-C", str(tmp_path), sys.executable, "-m", "regtui", "bins", "--bins", "9"]
    with terminal_for(command) as terminal:
        terminal.wait_for("Error by bins", 60)
        for keys, shown in (
            ("--", "bins 7"),
            ("o", "test 0.1"),
            ("e", "/ 7 ="),
            ("em", "on 200 seeds"),
        ):
            terminal.send(keys)
            terminal.wait_for(shown, 60)


def test_the_python_example_runs(capsys, monkeypatch):
    monkeypatch.chdir(ROOT / "regtui" / "examples")
    (code,) = blocks(ROOT / "docs" / "tune.md", "python")
    exec(code, {})
    assert "yours" in capsys.readouterr().out
