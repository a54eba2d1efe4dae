"""Run a student's code, judge it, and put whatever went wrong into a sentence."""

import ast
import copy
import importlib
import inspect
import re
import tomllib
import traceback
import warnings
import zlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from regtui.practice.catalogue import Exercise
from regtui.practice.judging import Function, Mistake
from regtui.practice.outcome import CheckOutcome
from regtui.scene import View
from regtui.spelling import shortened

_LONGEST_ERROR, _LONGEST_LINE = 150, 100


class Attempt:
    def __init__(self, exercise: Exercise, source: bytes, path: str = "exercise.py") -> None:
        self.exercise, self.source, self.path = exercise, source, path
        self.judge = importlib.import_module(f"regtui.practice.exercises.{exercise.topic}")
        solution = self._function(exercise.file_with(exercise.solution).encode(), "solution.py")
        self.parameters = list(inspect.signature(solution).parameters)
        self.right: View = self.judge.chart(_given_copies(solution))
        self.drawing = False
        """Whether the code is being run again, only for its chart."""
        self._verdict: CheckOutcome | None = None

    def judged(self) -> CheckOutcome:
        function = None
        # Any edit draws other data, so an answer that was pasted in cannot keep up.
        rng = np.random.default_rng(zlib.crc32(self.source))
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            try:
                function = self._students_function()
                self._verdict = CheckOutcome(
                    True, self.judge.check(function, rng), right=self.right
                )
            except BaseException as fault:
                self._verdict = self._failed(fault)
            self.drawing = True
            try:
                yours = self.judge.chart(function) if function else None
            except BaseException:  # the verdict has said what is wrong
                yours = None
        return replace(self._verdict, yours=yours)

    def stopped(self, why: str, frame: FrameType) -> CheckOutcome:
        """The outcome for code that broke a limit while it was at this frame."""
        innermost = self._students_frames(traceback.walk_stack(frame))[:1]
        return self._verdict or self._unsolved(why, innermost[0][1] if innermost else None)

    def _function(self, source: bytes, path: str) -> Function:
        names: dict[str, Any] = {"__name__": self.exercise.name, "__file__": path}
        exec(compile(source, path, "exec", dont_inherit=True), names)
        if not callable(function := names.get(self.exercise.function)):
            raise Mistake(f"Your file has no function named {self.exercise.function}.")
        return function  # type: ignore[no-any-return]

    def _students_function(self) -> Function:
        function = self._function(self.source, self.path)
        try:
            inspect.signature(function).bind(*self.parameters)
        except TypeError:
            call = f"{self.exercise.function}({', '.join(self.parameters)})"
            raise Mistake(f"The checker calls {call}, so keep those arguments.") from None
        return _given_copies(function)

    def _failed(self, fault: BaseException) -> CheckOutcome:
        if isinstance(fault, SyntaxError) and fault.filename in (self.path, None):
            return self._unsolved(f"Python cannot read your file: {fault.msg}.", fault.lineno)
        frames = self._students_frames(traceback.walk_tb(fault.__traceback__))
        line = frames[-1][1] if frames else None
        blank = _first_blank(self.source)
        if blank and (line is None or line >= blank):
            return self._unsolved("There is a blank: replace the three dots, ..., by code.", blank)
        if isinstance(fault, Mistake):
            return self._unsolved(str(fault), None)
        if isinstance(fault, SystemExit):
            return self._unsolved("Your file quits Python. Return the answer instead.", line)
        if isinstance(fault, MemoryError):
            return self._unsolved("Your file ran out of memory.", line)
        if frames and frames[0][0] == "<module>":
            lead, line = "A line outside your function stopped with", frames[0][1]
        else:
            lead = "Your code stopped with" if line else "Using what you returned gave"
        return self._unsolved(f"{lead} {_error_text(fault)}", line)

    def _students_frames(self, frames: Iterable[tuple[FrameType, int]]) -> list[tuple[str, int]]:
        """The function and the line of each. A helper that was given is not at fault."""
        helpers = {*re.findall(r"^def (\w+)", self.exercise.given, re.M)} - {self.exercise.function}
        own = ((f.f_code.co_name, line) for f, line in frames if f.f_code.co_filename == self.path)
        return [(name, line) for name, line in own if name not in helpers]

    def _unsolved(self, message: str, number: int | None) -> CheckOutcome:
        lines, line = self.source.splitlines(), None
        if number and number <= len(lines):
            text = lines[number - 1].decode("utf-8-sig", "replace").strip()
            line = number, shortened(text, _LONGEST_LINE)
        return CheckOutcome(False, message, line, right=self.right)


def _given_copies(function: Function) -> Function:
    """Code that changes an array in place must not change what it is judged against."""

    def call(*arguments: Any) -> Any:
        own = (copy.deepcopy(a) if isinstance(a, np.ndarray | tuple) else a for a in arguments)
        return function(*own)

    return call


def _first_blank(source: bytes) -> int | None:
    """The line of the first `...`. One inside square brackets is numpy's, and no blank."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    indices = {part for n in nodes if isinstance(n, ast.Subscript) for part in ast.walk(n.slice)}
    constants = (node for node in nodes if isinstance(node, ast.Constant) and node not in indices)
    return min((node.lineno for node in constants if node.value is ...), default=None)


def _error_text(fault: BaseException) -> str:
    """The error's name and its last words. scikit-learn puts the cause after a long preamble."""
    words = "".join(traceback.format_exception_only(fault)).strip().splitlines()
    causes = [line for line in words if "Error: " in line and not line.startswith(" ")]
    name, _, said = (causes or words)[-1 if causes else 0].partition(": ")
    advice = tomllib.loads(Path(__file__).with_name("errors.toml").read_text("utf-8"))
    said = next((advice[pattern] for pattern in advice if re.search(pattern, said)), said)
    text = name.rpartition(".")[2] + (f": {said}" if said else "")
    return shortened(text if text.endswith((".", "?")) else f"{text}.", _LONGEST_ERROR)
