"""Python's values as JSON for the engine, so that a name stays a name and a missing value stays missing."""

from __future__ import annotations

import enum
import json
import numbers
from collections.abc import Iterable, Mapping
from typing import Any

from ._engine import DroughtError
from ._figures import Number
from ._words import is_several, scalar


def _is_missing(value: Any) -> bool:
    is_nan = isinstance(value, numbers.Number) and value != value  # noqa: PLR0124 - NaN of any numeric type
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def cell(value: Any) -> str:
    """A number is left bare, so that `1/3` is exact and the point in `1.200` is known to be a decimal one."""
    # The tests below are slow, and a large matrix has little but these.
    if type(value) in (int, float) and abs(value) < 1e300:
        return str(value)
    if _is_missing(value):
        return "null"
    is_name = isinstance(value, bool | complex | enum.Enum) or hasattr(value, "free_symbols")
    if isinstance(value, numbers.Number | Number) and not is_name:
        return scalar(value)
    return json.dumps(getattr(value, "python", None) or label(value), ensure_ascii=False)


def label(value: object) -> str:
    """A state's or an item's name, even if it is a number."""
    try:
        return scalar(value)
    except TypeError:
        return str(value)


def nested(value: Any) -> str:
    """Each row or record begins a line, so that the line of an error finds it."""
    if isinstance(value, Mapping):
        if len({label(key) for key in value}) < len(value):
            raise DroughtError("two keys have the same name, as 1 and '1' do")
        return "{" + ", ".join(f"{cell(label(key))}: {nested(item)}" for key, item in value.items()) + "}"
    if not is_several(value):
        return cell(value)
    items = [nested(item) for item in value]
    return "[" + (",\n" if any(item.startswith(("[", "{")) for item in items) else ", ").join(items) + "]"


def table(columns: Iterable[object], rows: Iterable[Iterable[object]], **sides: Iterable[object]) -> str:
    """In the form that pandas calls "split". The `sides` are the `index`, and the names of the two `axes`."""
    fields = [f'"{key}": [{", ".join(map(cell, items))}]' for key, items in {"columns": columns, **sides}.items()]
    data = ",\n".join(f"[{', '.join(map(cell, row))}]" for row in rows)
    return "{" + ", ".join(fields) + f', "data": [\n{data}]}}'


def frame(data: Any, with_index: bool) -> str:
    """A `DataFrame`. Each column keeps its own type, so a 32-bit 0.1 stays 0.1."""
    if data.index.nlevels > 1:
        data, with_index = data.reset_index(), False
    columns = [data.iloc[:, place] for place in range(data.shape[1])]
    rows = zip(*(column.to_numpy() if column.dtype.kind == "f" else column for column in columns), strict=True)
    if not with_index:
        return table(data.columns, rows)
    axes = ["" if axis.name is None else axis.name for axis in (data.index, data.columns)]
    return table(data.columns, rows, index=data.index, axes=axes)
