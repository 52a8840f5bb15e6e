"""Matrices and loot tables from Python, written in formats that the engine reads.

NumPy, pandas, SciPy and SymPy are known by their objects' methods, so none of them is imported.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from . import _data
from ._engine import DroughtError
from ._words import is_several, scalar

# What it is, its file's extension, and its text.
Written = tuple[str, str, str]


def _entry(value: Any) -> str:
    return str(value) if hasattr(value, "free_symbols") else getattr(value, "python", None) or scalar(value)


def _in_letters(rows: list[list[Any]]) -> Written | None:
    """None without letters. Only in a matrix that stands in place of a file is a bare letter sure to be one."""
    if all(type(value) in (int, float) for row in rows for value in row):
        return None
    cells = [[_entry(value) for value in row] for row in rows]
    has_letters = any(re.search(r"(?<![\d.])[^\W\d]", cell) for row in cells for cell in row)
    if not has_letters or any(
        re.search(r"[],\"[]|^-?(nan|inf|None|True|False)$", cell) for row in cells for cell in row
    ):
        return None
    return "inline", "", "[" + ", ".join("[" + ", ".join(row) + "]" for row in cells) + "]"


def _matrix(matrix: Iterable[Any]) -> Written:
    rows = []
    for number, row in enumerate(matrix):
        if not is_several(row) or isinstance(row, Mapping):
            raise TypeError(f"a matrix is a list of rows, but item {number} is a {type(row).__name__}")
        rows.append(list(row))
    if not rows or any(len(row) != len(rows) for row in rows):
        widths = " or ".join(map(str, sorted({len(row) for row in rows}))) or "no"
        raise DroughtError(f"a matrix must be square, but this has {len(rows)} rows of {widths} entries")
    return _in_letters(rows) or ("matrix", ".json", _data.table(range(len(rows)), rows, index=range(len(rows))))


def _steps(steps: Iterable[tuple[Any, Any, Any]], states: Iterable[Any]) -> Written:
    rows = [{"from": _data.label(source), "to": _data.label(to), "chance": value} for source, to, value in steps]
    return "matrix", ".json", _data.nested({"states": [_data.label(state) for state in states], "transitions": rows})


def _mapping(mapping: Mapping[Any, Any]) -> Written:
    if mapping and all(isinstance(key, tuple) and len(key) == 2 for key in mapping):
        states = dict.fromkeys(source for source, _ in mapping)
        return _steps(((source, to, value) for (source, to), value in mapping.items()), states)
    is_nested = mapping and all(isinstance(row, Mapping) for row in mapping.values())
    if is_nested and any(to in mapping for row in mapping.values() for to in row):
        return _steps(((source, to, value) for source, row in mapping.items() for to, value in row.items()), mapping)
    return "matrix" if is_several(mapping.get("matrix")) else "loot table", ".json", _data.nested(mapping)


def _frame(frame: Any) -> Written:
    rows, columns = list(frame.index), list(frame.columns)
    if frame.isna().to_numpy().any() and set(rows) & set(columns):
        raise DroughtError("the matrix has missing entries; use fillna(0) if they are zeros")
    is_counted = all(isinstance(row, int) for row in rows) and not set(rows) <= set(columns) and not frame.index.name
    return "table", ".json", _data.frame(frame, with_index=not is_counted)


def _sparse(matrix: Any) -> Written:
    height, width = matrix.shape
    if height != width:
        raise DroughtError(f"a matrix must be square, but this has {height} rows of {width} entries")
    matrix = matrix.tocsr(copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    steps = matrix.tocoo()
    lines = map("{} {} {}\n".format, steps.row.tolist(), steps.col.tolist(), steps.data.astype(str).tolist())
    return "matrix", ".tra", f"{height} {steps.nnz}\n" + "".join(lines)


def text_of(model: Any) -> Written | None:
    """None if it is no kind of table."""
    if callable(model) and not hasattr(model, "shape"):
        return None
    if hasattr(model, "tocoo"):
        return _sparse(model)
    if hasattr(model, "to_csv") and hasattr(model, "index"):
        if hasattr(model, "columns"):
            return _frame(model)
        if model.index.nlevels > 1:
            return _frame(model.to_frame())
        if not model.index.is_unique:
            raise DroughtError("a name comes twice in the index")
        return _mapping(dict(zip(model.index, model.to_numpy(), strict=True)))
    if hasattr(model, "dtype") and hasattr(model, "astype"):
        # A row of a `numpy.matrix` is a matrix again, and `tolist` would turn a 32-bit 0.1 into a longer number.
        array = model.__array__()
        is_plain = array.ndim == 2 and (array.dtype.kind in "iu" or array.dtype.name == "float64")
        return _matrix((array.tolist() if is_plain else array) if model.ndim else [model])
    if hasattr(model, "free_symbols") and hasattr(model, "tolist"):
        return _matrix(model.tolist())
    if isinstance(model, Mapping):
        return _mapping(model)
    if not isinstance(model, list | tuple):
        return None
    are_records = model and all(isinstance(row, Mapping) for row in model)
    return ("table", ".json", _data.nested(model)) if are_records else _matrix(model)
