"""The numbers in what a training program printed."""

from regtui.data.logs.records import Records


def is_console(start: str) -> bool:
    """Whether text that starts like this is console output, rather than a table or JSON."""
    return False


class ConsoleReader:
    """Takes console output in pieces, cut anywhere, and keeps only its numbers."""

    def __init__(self, name: str) -> None:
        self.name = name

    def feed(self, text: str) -> None:
        raise NotImplementedError

    def records(self) -> Records:
        """All that has been fed so far. More may be fed afterwards."""
        raise NotImplementedError
