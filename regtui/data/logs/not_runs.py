"""Tables of scores that look like a training log, but whose rows are separate models."""

import re

from regtui.data.logs import names
from regtui.data.logs.records import Records
from regtui.data.reading.text import quoted
from regtui.errors import InputError

_SIZE = r"(train(ing)?( set)?|sample|data(set)?) (sizes?( abs)?|fractions?)|n(um)? (samples|train)"
_SETTING = (
    r"params?( .*)?|(max )?depth|alpha|lambda|c|gamma|k|n neighbors|degree|min samples \w+|"
    r"(num|max) lea(ves|f nodes)"
)


def refuse_if_no_run(name: str, records: Records) -> None:
    spelt = {" ".join(names.words(column)): column for column in records.columns}

    def find(pattern: str) -> str | None:
        return next((spelt[words] for words in spelt if re.fullmatch(pattern, words)), None)

    def varies(column: str | None) -> bool:
        values = records.columns[column].values if column else ()
        return column in records.texts or len(set(values[:1000])) > 1

    counted = names.first_spelling(records.columns, names.COUNTERS)
    searched = find(r"(rank|split0) test .+") or (find("mean test .+") and find("params?( .*)?"))
    if searched or (find("params .+") and find("number") and find("state")):
        what = "search results, with a row for each setting that was tried"
        advice = "regtui tune --table DATA compares settings"
    elif counted:
        return
    elif find("fit time") and find("score time") and find("test .+") and not find(_SIZE):
        what = "cross-validation scores, with a row for each fold"
        advice = "the split tab explains them"
    elif not names.validation_names(records.columns):
        return
    elif varies(size := find(_SIZE)):
        what = f"a learning curve, with a model for each {quoted(size or '')}"
        advice = "the data tab explains such curves"
    elif varies(setting := find(_SETTING)) and not find("lr|learning rate"):
        what = f"search results, with a model for each {quoted(setting or '')}"
        advice = "regtui tune --table DATA compares settings"
    else:
        return
    raise InputError(f"{name} holds {what}. It is no training run that could stop early; {advice}")
