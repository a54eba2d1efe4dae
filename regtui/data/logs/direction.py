"""Whether a lower or a higher value is better, by the words in a metric's name."""

import re
from typing import Literal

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
    r"m(ed)?ae|[sw]?mape|mase|mphe|rse|l[12q]|nll|nloglik|ce|bce|kld?|kldiv|jsd?|ppl|perplexity|"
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
