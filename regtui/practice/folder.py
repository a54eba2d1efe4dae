"""The student's folder of exercises. Nothing here writes over a file."""

import os
from pathlib import Path

from regtui.errors import InputError
from regtui.new_files import cannot_write, unused_path
from regtui.practice.catalogue import Exercise, exercises


def missing(folder: Path) -> list[Exercise]:
    return [e for e in exercises() if not os.path.lexists(folder / e.file_name)]


def write_missing(folder: Path) -> list[Exercise]:
    """Write each exercise that the folder lacks, and return those."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(f"{folder} is not a folder; name one for the exercises to go in")
    lacking = missing(folder)
    for exercise in lacking:
        _write(folder, exercise)
    return lacking


def is_untouched(folder: Path, exercise: Exercise) -> bool:
    path, start = folder / exercise.file_name, _start(exercise)
    try:
        return path.stat().st_size == len(start) and path.read_bytes() == start
    except OSError:
        return False


def reset(folder: Path, exercise: Exercise) -> str:
    """Start one exercise again, and say where the student's work was put."""
    path = folder / exercise.file_name
    if is_untouched(folder, exercise):
        return f"{path.name} is still as it began, so there is nothing to reset."
    kept = ""
    if os.path.lexists(path):
        copy = unused_path(folder / f"{exercise.name}-old.py")
        try:
            path.rename(copy)
        except OSError as error:
            raise cannot_write(copy, error) from None
        kept = f" Your work is kept in {copy.name}."
    _write(folder, exercise)
    return f"{path.name} is as it began.{kept}"


def _start(exercise: Exercise) -> bytes:
    return exercise.file_with(exercise.start).encode()


def _write(folder: Path, exercise: Exercise) -> None:
    path = folder / exercise.file_name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(_start(exercise))
    except FileExistsError:  # another regtui has just written it
        pass
    except OSError as error:
        raise cannot_write(path, error) from None
