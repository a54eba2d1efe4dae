"""What came of checking one file."""

from dataclasses import dataclass

from regtui.scene import View


@dataclass(frozen=True, eq=False)
class CheckOutcome:
    solved: bool
    message: str
    line: tuple[int, str] | None = None
    """The number and the text of the student's line that is at fault."""
    printed: str = ""
    yours: View | None = None
    """What the student's code did, if it got far enough to be drawn."""
    right: View | None = None

    @property
    def in_full(self) -> str:
        return f"{self.message} Line {self.line[0]}: {self.line[1]}" if self.line else self.message
