"""What the names in a training log say: whose log it is, and what each column measures."""

import re
from collections.abc import Collection, Iterable
from typing import Literal

_VALIDATION = {"val", "valid", "validation", "validate", "eval", "evaluation", "dev", "holdout"}
_TRAINING = {"train", "training", "trn", "tr"}
_NO_MEASURE = {"runtime", "time", "second", "seconds", "duration", "lr", "tokens", "size"}
_LOWER = re.compile(
    r"\w*(loss(es)?|entropy)|err|errors?|cost|r?msl?e|mae|s?mape|nll|ce|bce|kld?|ppl|"
    r"perplexity|wer|cer|fid|lpips|divergence|distance|brier|false|bpc|bpb|huber|hinge|"
    r"logcosh|poisson"
)
_HIGHER = re.compile(
    r"acc|\w*accuracy|\w*auc|auroc|auprc|f\d|f|fbeta|m?ap|ar|precision|recall|r2|m?iou|dice|"
    r"jaccard|\w*bleu|rouge\w*|meteor|psnr|ssim|score|rewards?|corr|correlation|pearsonr?|"
    r"spearmanr?|top|mcc|kappa|em|match|fitness|ndcg|mrr|hits?|sensitivity|specificity|similarity|"
    r"io|true"
)
EPOCH = ("epoch", "epochs")
STEP = ("step", "steps", "global step", "trainer global step", "iteration", "iter")


def words(name: str) -> list[str]:
    """val_loss, "Val Loss", val/loss and valLoss are all ["val", "loss"]."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name).casefold())


def first_spelling(names: Iterable[str], spellings: Collection[str]) -> str | None:
    """The first of the names that is one of these spellings, whatever its case and separators."""
    return next((name for name in names if " ".join(words(name)) in spellings), None)


def validation_names(names: Collection[str]) -> list[str]:
    """The columns measured on held-out rows. Test columns stand in where there are no others."""
    measures = [name for name in names if not _NO_MEASURE & set(words(name))]
    held_out = [
        name
        for name in measures
        if _VALIDATION & set(words(name))
        or (words(name)[:1] == ["metrics"] and not _TRAINING & set(words(name)))
    ] or [name for name in measures if "test" in words(name)]
    # Lightning's val_loss_step holds single batches, which it counts on a clock of their own.
    return [name for name in held_out if words(name)[-1] not in ("step", "steps")]


def quantity(name: str) -> tuple[str, ...]:
    """What is measured, whichever rows it is measured on."""
    sides = _VALIDATION | _TRAINING | {"test", "epoch", "step"}
    return tuple("acc" if word == "accuracy" else word for word in words(name) if word not in sides)


def training_twin(name: str, others: Collection[str]) -> str | None:
    """The column that measures the same thing on the training rows; per epoch, if both exist."""
    wanted = quantity(name)
    twins = [
        other
        for other in others
        # Hugging Face puts the name of an evaluation set in front: eval_wiki_loss.
        if quantity(other) == wanted
        or (words(name)[0] == "eval" and words(other) == [*wanted[-1:]])
        if "test" not in words(other) and (wanted or _TRAINING & set(words(other)))
    ]
    return min(twins, key=lambda twin: "step" in words(twin), default=None)


def is_loss(name: str) -> bool:
    return any(word.endswith("loss") for word in words(name))


def is_map(name: str) -> bool:
    """Whether this is mAP50-95, as any version of Ultralytics spells it."""
    return bool(re.search(r"map(5095|05095)", "".join(words(name))))


def direction(name: str) -> Literal["min", "max"] | None:
    """Which way is better. A loss is a loss, whatever else its name holds: dice_loss."""
    stems = {stem for word in words(name) for stem in (word, word.rstrip("0123456789"))}
    if any(map(_LOWER.fullmatch, stems)):
        return "min"
    return "max" if any(map(_HIGHER.fullmatch, stems)) else None
