"""Open a tab as the command line does, for tests that read its scene."""

from regtui.concepts.concept import NO_FILES, Files
from regtui.data.tables.table import Selection
from regtui.session import Session
from tests.made_tables import table_of


def session_on(tab, files=NO_FILES, **settings):
    session = Session(tab, files)
    session.start(tab, settings)
    return session


def scene_of(tab, files=NO_FILES, open_test=False, **settings):
    session = session_on(tab, files, **settings)
    if open_test:
        session.open_test()
    return session.scene()


def view_named(scene, name):
    return next(view for view in scene.views if view.name == name)


def files_of(y, **features):
    """A table whose target is `y`."""
    return Files(Selection(table_of(y=y, **features), "y", tuple(features)))


def ticks_in(session):
    """How often building the scene reports progress."""
    ticks = []
    session.scene(lambda done, total: ticks.append(done))
    return len(ticks)
