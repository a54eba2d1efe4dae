"""A terminal explorer of overfitting and regularization."""

TYPE_CHECKING = False  # as in `typing`, which is slow to import
if TYPE_CHECKING:
    from regtui.api import audit, diagnose, tune

__version__ = "0.1.0"
__all__ = ["audit", "diagnose", "tune"]


def __getattr__(name: str) -> object:
    """These load on use, so that `import regtui` takes no time."""
    if name not in __all__:
        raise AttributeError(f"module 'regtui' has no attribute {name!r}")
    from regtui import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
