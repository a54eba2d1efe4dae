import io
import re
import sys

import pytest

UNSPEAKABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\u2190-\u2bff×λ²−√Σ‖·]|-{3}|={3}|#{2}")


@pytest.fixture
def talk(regtui, monkeypatch, tmp_path):
    """Type these lines at a command, in a folder of its own, and return all that it says."""
    monkeypatch.chdir(tmp_path)

    def run(lines, *arguments, verbatim=False):
        typed = lines if isinstance(lines, bytes) else "".join(f"{x}\n" for x in lines).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
        status, out, err = regtui(*arguments, "--plain")
        assert (status, err) == (0, "")
        assert verbatim or not UNSPEAKABLE.findall(out)
        return out

    return run
