"""Keyword arguments as the text that the engine reads."""

from __future__ import annotations

import enum
import itertools
import numbers
import os
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import TypeGuard

from ._engine import DroughtError
from ._figures import Number
from ._flags import OF_SYMBOLS, PAIRS, SWITCHES, YES_OR_NO

_MOST_ITEMS = 1_000_000


def symbol(value: object) -> str:
    """The name that the engine gives a deal of this value."""
    if isinstance(value, enum.Enum):
        return value.name
    return value.__name__ if isinstance(value, type) else str(value)


def _digits(whole: int) -> str:
    """`str` refuses a long integer, and `Decimal` doesn't."""
    return str(Decimal(whole))


def scalar(value: object) -> str:
    if isinstance(value, Number):
        value = value.approx if value.exact is None else value.exact
    if isinstance(value, numbers.Rational) and not isinstance(value, bool | enum.Enum):
        above, below = int(value.numerator), int(value.denominator)
        return _digits(above) if below == 1 else f"{_digits(above)}/{_digits(below)}"
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if not isinstance(value, str | numbers.Number | enum.Enum | type | None) and not hasattr(value, "dtype"):
        raise TypeError(f"a {type(value).__name__} is neither a number nor a name")
    return symbol(value)


def is_several(value: object) -> TypeGuard[Iterable[object]]:
    is_single = isinstance(value, str | bytes | enum.Enum) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_single


def _items(values: Iterable[object]) -> list[object]:
    items = list(itertools.islice(values, _MOST_ITEMS + 1))
    if not 0 < len(items) <= _MOST_ITEMS:
        raise DroughtError(f"it must hold from 1 to {_MOST_ITEMS} values")
    return items


def listed(value: object) -> str:
    """One value, or several with commas between."""
    if isinstance(value, Mapping):
        return ",".join(f"{scalar(key)}={scalar(item)}" for key, item in _items_of(value))
    if not is_several(value):
        return scalar(value)
    return ",".join(scalar(item) for item in _items(value))


def _items_of(mapping: Mapping[object, object]) -> Iterator[tuple[object, object]]:
    """A key with several values is given once for each."""
    for key, value in mapping.items():
        yield from ((key, item) for item in (value if is_several(value) else [value]))


def _setting(name: str, value: object) -> str:
    if name == "vary" and isinstance(value, range) and value.step == 1 and value:
        return f"{value[0]}..{value[-1]}"
    if name == "set" and isinstance(value, list | tuple | dict | set):
        return repr(value)
    return listed(value)


def _result(value: object) -> str:
    """One of the results that a function may choose among, as code."""
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    return repr(value) if isinstance(value, str | tuple | list) else scalar(value)


def _values(name: str, value: object) -> list[str]:
    if name == "decide" and isinstance(value, Mapping):
        each = {key: map(_result, _items(own)) if is_several(own) else [scalar(own)] for key, own in value.items()}
        return [f"{getattr(key, '__name__', key)}={','.join(results)}" for key, results in each.items()]
    if name == "collect" and isinstance(value, Mapping):
        return [listed(f"{scalar(item)}*{scalar(copies)}" for item, copies in value.items())]
    if name not in PAIRS and name != "with":
        return [listed(value)]
    if name == "columns" and isinstance(value, Mapping):
        return [listed({role: "-" if column is None else column for role, column in value.items()})]
    if isinstance(value, Mapping):
        return [f"{key}={_setting(name, item)}" for key, item in value.items()]
    return [scalar(item) for item in (value if is_several(value) else [value])]


def _patterns(value: Iterable[object]) -> list[tuple[str, str | None]]:
    """Lists inside a list are a race. So are texts such as "HTH", which only the engine can tell from symbols."""
    items = _items(value)
    if any(map(is_several, items)):
        return [("pattern", listed(item)) for item in items]
    return [("pattern", listed(items)), ("listed_pattern", None)]


def settings(keyword: str, value: object) -> list[tuple[str, str | None]]:
    """Each setting that a keyword argument gives, with its value unless it is a switch."""
    name = keyword.removesuffix("_")
    if value is None:
        return []
    if name in SWITCHES or name == "collect" and isinstance(value, bool):
        if value not in (True, False):
            raise TypeError(f"{keyword}= takes True or False, not {value!r}")
        return [(name, None)] if value else []
    if name in YES_OR_NO and isinstance(value, bool):
        return [(name, "yes" if value else "no")]
    if isinstance(value, bool) and name not in OF_SYMBOLS:
        raise TypeError(f"{keyword}= takes a value, not {value}")
    try:
        if name == "pattern" and is_several(value):
            return _patterns(value)
        return [(name, text) for text in _values(name, value)]
    except (TypeError, DroughtError) as error:
        raise type(error)(f"{keyword}=: {error}") from None
