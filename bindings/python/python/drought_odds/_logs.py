"""Deals from Python, written as a log that the engine reads."""

from __future__ import annotations

import itertools
import json
import os
import re
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

from . import _data
from ._call import Call
from ._engine import DroughtError
from ._results import Deals
from ._words import is_several, symbol

# An iterator that has not ended by now may never.
MOST_DEALS = 50_000_000

_BATCH = 1 << 16
_WIDEST_TABLE = 1 << 16


def _quoted(name: str) -> str:
    if not name.strip():
        raise DroughtError("a deal in the log is an empty string")
    return json.dumps(name, ensure_ascii=False) + ",\n"


def _array(deals: Any) -> bytes | None:
    """The items of a flat NumPy array of small numbers or plain names, with no loop in Python."""
    import numpy

    if deals.dtype.kind in "iu" and int(deals.max()) - int(deals.min()) < _WIDEST_TABLE:
        low = int(deals.min())
        table = numpy.array([f"{number},\n" for number in range(low, int(deals.max()) + 1)], dtype="S")
        padded = table[deals.astype(numpy.int64, copy=False) - low]
    elif deals.dtype.kind == "U" and deals.dtype.isnative and deals.dtype.itemsize:
        codes = numpy.ascontiguousarray(deals).view(numpy.uint32).reshape(len(deals), -1)
        if codes.max() > ord("~") or codes[:, 0].min() <= ord(" "):
            return None
        letters = codes.astype(numpy.uint8)
        if letters.tobytes().translate(None, b"\0" + bytes(range(32, 127)).translate(None, b'"\\')):
            return None
        padded = numpy.empty((len(deals), codes.shape[1] + 4), numpy.uint8)
        padded[:, 0], padded[:, 1:-3], padded[:, -3:] = ord('"'), letters, list(b'",\n')
    else:
        return None
    text: bytes = padded.tobytes()
    return text.replace(b"\0", b"")


def _game(deals: Any) -> bytes:
    """A JSON list with one deal on each line, so that the line of an error is the deal's place."""
    text = _array(deals) if type(deals).__name__ == "ndarray" and deals.ndim == 1 and deals.size else None
    if text is None:
        rest, batches = iter(deals), []
        while names := [deal if type(deal) is str else symbol(deal) for deal in itertools.islice(rest, _BATCH)]:
            spelt = {name: _quoted(name) for name in set(names)}
            batches.append("".join(map(spelt.__getitem__, names)).encode())
            if len(batches) * _BATCH > MOST_DEALS + _BATCH and not hasattr(deals, "__len__"):
                raise DroughtError(f"the log is past the limit of {MOST_DEALS} deals; end it with itertools.islice")
        text = b"".join(batches)
    return b"[" + text[:-2] + b"]"


def _is_path(log: object) -> bool:
    if isinstance(log, str):
        return os.path.isfile(log) or bool(re.fullmatch(r"[^\n,]*\.(txt|log|[ct]sv|jsonl?|xlsx?|ods)", log))
    return isinstance(log, os.PathLike)


def _is_tally(log: Any) -> bool:
    """A `Counter`, a dict of whole numbers, or what pandas' `value_counts` gives."""
    if isinstance(log, Mapping):
        return len(log) > 1 and all(isinstance(count, Integral) for count in log.values())
    return hasattr(log, "to_frame") and getattr(log, "name", None) == "count" and log.dtype.kind in "iu"


def name_of(log: Any, call: Call) -> str:
    """What the command line would call a log."""
    if _is_path(log):
        return os.fsdecode(log)
    if hasattr(log, "read"):
        log = log.read()
    if isinstance(log, str | bytes):
        return call.hold("log", "", log.encode() if isinstance(log, str) else log)
    if isinstance(log, Deals):
        if hasattr(log, "contents"):
            return call.hold("log", "", "\n".join(log.deals).encode())
        log = log.deals
    if _is_tally(log):
        records = [{"deal": symbol(name), "count": int(count)} for name, count in log.items()]
        return call.hold("tally", ".json", json.dumps(records, ensure_ascii=False).encode())
    if hasattr(log, "to_csv"):
        # An index of plain numbers only counts the rows, but one of dates or of games bears on the verdict.
        has_index = log.index.dtype.kind not in "iu" or log.index.name is not None
        if has_index or hasattr(log, "columns"):
            frame = log if hasattr(log, "columns") else log.to_frame("deal")
            return call.hold("log", ".json", _data.frame(frame, has_index).encode())
    if hasattr(log, "to_numpy"):
        log = log.to_numpy()
    if getattr(log, "shape", ())[1:] == (1,):
        log = log.reshape(-1)
    if isinstance(log, Mapping):
        return call.hold("log", "", _data.nested(log).encode())
    if not isinstance(log, Iterable) or isinstance(log, set | frozenset):
        raise TypeError(f"a log is a path, a string or the deals in order, not a {type(log).__name__}")
    rest = iter(log)
    first = list(itertools.islice(rest, 1))
    if rest is log:
        log = itertools.chain(first, rest)
    if first and isinstance(first[0], Mapping):
        return call.hold("log", "", _data.nested(list(log)).encode())
    is_games = first and is_several(first[0])
    return call.hold("log", "", b"[" + b",\n".join(map(_game, log)) + b"]" if is_games else _game(log))
