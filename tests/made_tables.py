"""Tables made straight from arrays, for tests that are not about reading files."""

import numpy as np

from regtui.data.tables.table import Column, DataTable


def column(name, cells):
    """Strings make a column of words, in order of appearance, where "" is missing."""
    cells = np.asarray(cells)
    if cells.dtype.kind == "M":
        return Column(name, "date", cells.astype("datetime64[D]").astype(float))
    if cells.dtype.kind != "U":
        return Column(name, "number", cells.astype(float))
    words = tuple(word for word in dict.fromkeys(cells.tolist()) if word)
    places = {word: float(place) for place, word in enumerate(words)}
    return Column(name, "word", np.array([places.get(cell, np.nan) for cell in cells]), words)


def table_of(**cells):
    columns = tuple(column(name, values) for name, values in cells.items())
    return DataTable("made.csv", columns, np.arange(len(columns[0].values)) + 2)
