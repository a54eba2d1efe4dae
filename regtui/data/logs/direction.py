"""Whether a lower or a higher value is better, by the words in a name, or by how a curve moves."""

import re
from typing import Literal

import numpy as np

from regtui.data.logs.run_log import Curve
from regtui.engine.arrays import Vector

Direction = Literal["min", "max"]

# These are sought in a name's words run together, and come before any single word in it.
_HIGHER_PHRASE = re.compile(
    r"^d2|likelihoodratio|explainedvariance|signal(to)?(noise|distortion)|overunion|mutualinfo|"
    r"hitrate|predictivevalue|infopreserved|fowlkes|dunnindex|successindex|cramersv|theilsu|"
    r"tschuprow|contingency|informationfidelity|vmeasure|passat|exactmatch|averagegain|"
    r"structuralsimilarity|cumulativegain|filtereddcg"
)
_LOWER_PHRASE = re.compile(
    r"loglinquantile|daviesbouldin|rankedprobability|bitsper|fallout|"
    r"editrate|infolost|infolm|totalvariation|distortionindex|anglemapper|pathlength|absrel|"
    r"patchsimilarity|texturesimilarity|kullback|logcosh|survivalaft|pairlogit|yetirank|"
    r"querysoftmax|meansquared|meanabsolute|numerrors"
)
_KIND = re.compile(r"^(binary|multiclass|multilabel|retrieval)(?=.)")
_LOWER = re.compile(
    r"\w*(loss(es)?|entropy|errors?|rmse|deviance|distance|divergence)|err|costs?|[nr]?msl?e|"
    r"m(ed)?ae|[sw]?mape|mase|rmspe|mphe|rse|l[12q]|nll|nloglik|ce|bce|kld?|kldiv|jsd?|ppl|perplexity|"
    r"[wcmte]er|wil|eed|fid|kid|lpips|dists|ergas|rase|brier|crps|ece|mce|false|fpr|fnr|bpc|bpb|"
    r"huber|hinge|poisson|tweedie|quantile|expectile|fair|pinball|xent(ropy|lambda)?|"
    r"hausdorff|hd|silog|epe|regret"
)
_HIGHER = re.compile(
    r"accs?|\w*accurac(y|ies)|\w*auc|aucpr|auroc|aupro?c?|roc|prc|pr|f\d*|fbeta|fmeasure|m?ap|"
    r"m?ar|pre|\w*precision|prec|\w*recall|r2|rsquared|[mgdc]?iou|io|dice|dsc|jaccard\w*|\w*bleu|"
    r"rouge\w*|meteor|chrf|bleurt|comet|sari|mauve|cider|nist|squad|psnr|(ms)?ssim|(si)?s[nd]r|"
    r"pesq|stoi|\w*scores?|rewards?|returns?|\w*corr(coef)?|correlation|pearsonr?|spearmanr?|"
    r"kendall|top|mcc|\w*kappa|em|match|fitness|n?dcg|mrr|hits?|sensitivity|specificity|tpr|tnr|"
    r"ppv|npv|similarity|cosine|true|gini|ams|pfound|quality|intelligibility|likelihood|loglik|"
    r"elbo|success|correct|concordance|silhouette|delta[123]"
)
_FIRST_CHECKS = 10


def direction_of(said: tuple[str, ...]) -> Direction | None:
    """A loss is a loss, whatever else its name holds: dice_loss."""
    joined = "".join(said)
    if re.match(r"neg(ative)?(log)?likelihood$", joined):
        return "min"
    if said[:1] == ("neg",) and said[1:] != ("loss",):  # as scikit-learn turns an error round
        return "max" if direction_of(said[1:]) else None
    if _HIGHER_PHRASE.search(joined) and said[-1] != "loss":
        return "max"
    if _LOWER_PHRASE.search(joined):
        return "min"
    # MulticlassAccuracy is an accuracy, but MultiClass alone is one of CatBoost's losses.
    stems = {_KIND.sub("", word) for word in said}
    stems |= {stem.rstrip("0123456789") for stem in stems}
    if any(map(_LOWER.fullmatch, stems)) or re.fullmatch("multiclass(onevsall)?", joined):
        return "min"
    return "max" if any(map(_HIGHER.fullmatch, stems)) else None


def guessed_direction(curve: Curve, training: Curve | None) -> tuple[Direction | None, str]:
    """Training improves a metric on its own rows throughout, and on any rows at first.
    The sentence says what was gone by."""
    if training and (rise := _rise(training.values, len(training))):
        reason = "it {} on the training rows"
    elif rise := _rise(curve.values, min(max(len(curve) // 4, 3), _FIRST_CHECKS)):
        reason = "it {} in its first checks"
    else:
        return None, ""
    moved, better = ("rises", "higher") if rise > 0 else ("falls", "lower")
    return "max" if rise > 0 else "min", (
        f"The name does not say which way is better; {reason.format(moved)}, so {better} is "
        "assumed. See direction."
    )


def _rise(values: Vector, span: int) -> float:
    """From the first value to the later ones of the first `span`; or to the last, if those tie."""
    finite = values[np.isfinite(values)]
    if len(finite) < 2:
        return 0.0
    later = finite[1:span]
    return float(np.median(later[len(later) // 2 :]) - finite[0]) or float(finite[-1] - finite[0])
