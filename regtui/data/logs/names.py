"""What the names in a training log say: which rows a column is measured on, and what it counts."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from regtui.data.logs.direction import Direction, direction_of

_VALIDATION = {"val", "valid", "validation", "validate", "eval", "evaluation", "dev", "holdout"}
_VALIDATION |= {"vali", "va", "dval", "dvalid", "deval"}
_TRAINING = {"train", "training", "trn", "tr", "learn", "dtrain"}
_TEST = {"test", "testing", "dtest"}
_SIDES = _VALIDATION | _TRAINING | _TEST
_NO_MEASURE = {"runtime", "time", "second", "seconds", "duration", "lr", "tokens", "size"}
_NO_MEASURE |= {"std", "stdv", "interval"}
_SAME = {"accuracy": "acc", "accuracies": "acc", "accs": "acc", "losses": "loss"}
_FILLERS = {"set", "average", "avg"}
_NUMBERED_SET = re.compile(
    r"(?:validation_|valid_|test(?=\d$)|test(?=\d-))(\d+)(?:(?:-|'s )(.+))?", re.IGNORECASE
)

EPOCH = ("epoch", "epochs")
STEP = (
    *("step", "steps", "global step", "trainer global step"),
    *("iteration", "iterations", "iter", "training iteration"),
)
ROUND = ("round", "boosting round")
CHECK = ("check",)
COUNTERS = (*EPOCH, *STEP, *ROUND, *CHECK)
_CLOCKS = ("", "index", "unnamed 0", "wall time", "walltime", "timestamp")


def words(name: str) -> list[str]:
    """val_loss, "Val Loss", val/loss and valLoss are all ["val", "loss"]."""
    return _spaced(name).split()


@lru_cache(2**14)
def _spaced(name: str) -> str:
    parted = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z\d]{2})(?=[A-Z][a-z])", " ", name)
    spaced = " ".join(re.findall(r"[^\W_]+", parted.casefold()))
    return re.sub(r"\b(val|valid|train|test)(?=(loss|acc|accuracy)\b)", r"\1 ", spaced)


def spelt(name: str, spellings: Collection[str]) -> bool:
    """Whether the name is one of these spellings, whatever its case and separators."""
    return _spaced(name) in spellings


def first_spelling(names: Iterable[str], spellings: Collection[str]) -> str | None:
    return next((name for name in names if spelt(name, spellings)), None)


def is_counter(name: str) -> bool:
    """Whether a column only says when its row was written."""
    return spelt(name, COUNTERS) or spelt(name, _CLOCKS)


def is_side(word: str) -> bool:
    """Whether this is all of a name for some of the rows: train, val or test."""
    return spelt(word, _SIDES)


def is_training(name: str) -> bool:
    return not _TRAINING.isdisjoint(words(name))


def is_loss(name: str) -> bool:
    """scikit-learn's neg_log_loss and d2_log_loss_score are scores."""
    said = words(name)
    return any(word.endswith(("loss", "losses")) for word in said) and not {"neg", "d2"} & {*said}


def numbered_set(name: str) -> tuple[int, str] | None:
    """A boosting library numbers the sets that have no name: validation_1-auc is (1, "auc")."""
    found = _NUMBERED_SET.fullmatch(name) if len(name) < 200 else None
    return (int(found[1]), found[2] or "") if found else None


def validation_names(names: Collection[str]) -> list[str]:
    """The columns named as measured on held-out rows. Test columns stand in where there are no
    others, and a running best where there is nothing else."""
    # Lightning's val_loss_step holds single batches, and Keras gives TensorBoard a second
    # val_loss "vs iterations". Each counts on a clock of its own.
    measures = [
        name
        for name in names
        if _NO_MEASURE.isdisjoint(words(name))
        and words(name)[-1:] not in (["step"], ["steps"], ["iterations"])
    ]
    held_out = [
        name
        for name in measures
        if not _VALIDATION.isdisjoint(words(name))
        or (words(name)[:1] == ["metrics"] and not is_training(name))
    ] or [name for name in measures if _TEST & {*words(name)} or numbered_set(name)]
    return [name for name in held_out if "best" not in words(name)] or held_out


def training_losses(names: Collection[str]) -> list[str]:
    """The losses that are not named as held out, the whole loss first."""
    losses = [
        name for name in names if is_loss(name) and (_TEST | _VALIDATION).isdisjoint(words(name))
    ]
    return sorted(losses, key=lambda name: (quantity(name) != ("loss",), _how_local(name)))


def _how_local(name: str) -> int:
    """Lowest for a mean over an epoch, and highest for a single step's value."""
    return ("step" in words(name)) - bool({"average", "avg"} & {*words(name)})


def watched(names: Collection[str]) -> list[str]:
    """The columns that tell how a run went: validation first, and then the training losses."""
    return list(dict.fromkeys([*validation_names(names), *training_losses(names)]))


def quantity(name: str) -> tuple[str, ...]:
    """What is measured, whichever rows it is measured on."""
    numbered = numbered_set(name)
    said = words(numbered[1] if numbered else name.replace("'s ", " "))
    said = [_SAME.get(word, word) for word in said if word not in _SIDES | {"epoch", "step"}]
    # "Test set loss" and "Average loss" are the loss, but average_precision is no precision.
    bare = [word for word in said if word not in _FILLERS]
    return tuple(bare if bare in (["loss"], ["acc"]) else said)


def direction(name: str) -> Direction | None:
    """Which way is better, if the name says."""
    return direction_of(quantity(name))


def training_twin(name: str, others: Iterable[str]) -> str | None:
    return training_twins([name], others).get(name)


def training_twins(names: Iterable[str], others: Iterable[str]) -> dict[str, str]:
    """For each name that has one, the other column that measures the same on the training rows.
    A column for whole epochs is preferred to one for single steps."""
    by_quantity: dict[tuple[str, ...], str] = {}
    for other in sorted(others, key=_how_local):
        if {*_TEST, "best"}.isdisjoint(words(other)) and (quantity(other) or is_training(other)):
            by_quantity.setdefault(quantity(other), other)
    twins = {}
    for name in names:
        twin = by_quantity.get(quantity(name))
        # Hugging Face puts the name of an evaluation set in front: eval_wiki_loss.
        if twin is None and words(name)[:1] == ["eval"]:
            bare = by_quantity.get(quantity(name)[-1:])
            twin = bare if bare and len(words(bare)) == 1 else None
        if twin and twin != name:
            twins[name] = twin
    return twins
