"""A scene's charts, written to an SVG file."""

from collections.abc import Sequence
from pathlib import Path

from regtui.concepts.tabs import TABS
from regtui.errors import InputError
from regtui.new_files import cannot_write
from regtui.render.svg import svg_text
from regtui.scene import Scene, View
from regtui.session import Session


def picture_of(session: Session, scene: Scene, views: Sequence[View]) -> str:
    settings = f"{TABS[session.tab]}: {session.settings_text}"
    return svg_text(session.concept.summary, settings, views, scene.verdict.text)


def write_picture(path: Path, session: Session, scene: Scene, views: Sequence[View]) -> None:
    """Only a file that is named as a picture is replaced, so a slip cannot cost a table."""
    picture = picture_of(session, scene, views)
    try:
        if path.is_file() and path.suffix.lower() != ".svg":
            raise InputError(f"{path} exists, and is not named as a picture; end the name in .svg")
        path.write_text(picture, "utf-8")
    except OSError as error:
        raise cannot_write(path, error) from None
