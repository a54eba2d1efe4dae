"""A log with a row for each value, turned into one with a column for each curve."""

from dataclasses import replace

from regtui.data.logs import names
from regtui.data.logs.records import Entries, Records

_METRIC = ("metric", "metric name", "tag", "key", "name", "variable")


def widened(records: Records) -> Records:
    """Rows such as "3,val,loss,0.5" give a column val_loss. The rows stay where they are."""
    value = names.first_spelling(records.columns, ["value"])
    metric = next(filter(None, (names.first_spelling(records.texts, [m]) for m in _METRIC)), None)
    if value and metric:
        records = _spread(records, metric, [value], "{word}")
    sides = (name for name, text in records.texts.items() if all(map(names.is_side, text.words)))
    if (side := next(sides, None)) and not names.validation_names(records.columns):
        measures = [
            name
            for name in records.columns
            if name != side
            and not names.is_training(name)
            and (names.direction(name) or name == value)
        ]
        records = _spread(records, side, measures, "{word}_{name}")
    return records


def _spread(records: Records, by: str, spread: list[str], title: str) -> Records:
    """Each column in `spread` becomes one for each word in the column `by`."""
    text = records.texts[by]
    columns = {name: entries for name, entries in records.columns.items() if name != by}
    for name in spread:
        entries = columns.pop(name)
        codes = text.codes[entries.rows]
        for code, word in enumerate(text.words):
            if (mine := codes == code).any() or entries.fault:
                part = Entries(entries.rows[mine], entries.values[mine], fault=entries.fault)
                columns.setdefault(title.format(word=word, name=name), part)
    texts = {name: other for name, other in records.texts.items() if name != by}
    framework = records.framework or ("tensorboard" if names.spelt(by, ["tag"]) else "other")
    return replace(records, columns=columns, texts=texts, framework=framework)
