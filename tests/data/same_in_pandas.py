"""Holds a table's pandas code against pandas itself."""

import numpy as np
import pandas as pd


def assert_pandas_agrees(table):
    scope = {"pd": pd}
    exec(table.pandas_code, scope)
    frame = scope["table"]
    assert list(frame.columns) == [column.name for column in table.columns], table.pandas_code
    assert list(frame.index) == list(range(len(table))), table.pandas_code
    for column in table.columns:
        cells, why = frame[column.name], f"{column.name}\n{table.pandas_code}"
        assert cells.isna().tolist() == np.isnan(column.values).tolist(), why
        cells, values = cells.dropna(), column.values[~np.isnan(column.values)]
        if column.kind == "word":
            assert cells.tolist() == [column.words[int(place)] for place in values], why
        elif column.kind == "date":
            days = (cells - pd.Timestamp(0).as_unit("s")) / pd.Timedelta(days=1)
            np.testing.assert_allclose(days.to_numpy(float), values, 0, 1e-7, err_msg=why)
        elif len(cells):
            assert cells.dtype.kind in "fiu", why
            np.testing.assert_allclose(cells.to_numpy(float), values, 1e-12, 1e-300, err_msg=why)
