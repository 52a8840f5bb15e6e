"""Each command's settings, as keyword arguments. Each also takes the text that the command line does.

Written from src/settings by tests/commands/generated.rs. Change those, and not this.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import TypedDict

Amount = int | float | Fraction | Decimal | str
Amounts = Amount | Iterable[Amount]
Path = str | os.PathLike[str]
Progress = Callable[[str, int, int | None], object]

SWITCHES = {
    "any_symbol",
    "confirm",
    "csv",
    "exact",
    "explain",
    "float",
    "from_start",
    "guaranteed",
    "json",
    "kemeny",
    "latex",
    "listed_pattern",
    "markdown",
    "matrix",
    "normalise",
    "normalize",
    "rates",
    "returns",
    "reverse",
    "transpose",
    "waits",
    "worst",
}
YES_OR_NO = {
    "totals",
}
PAIRS = {
    "claim",
    "columns",
    "decide",
    "goal",
    "require",
    "set",
    "vary",
    "where",
}
OF_SYMBOLS = {
    "collect",
    "from",
    "given",
    "pattern",
    "target",
    "to",
}


class Odds(TypedDict, total=False):
    target: object
    k: Amounts
    game: Amount
    hits: Amounts
    spark: Amount
    streak: Amounts
    any_symbol: bool
    pattern: object
    collect: object
    rates: bool
    by: object
    within: Amounts
    sure: Amounts
    given: object
    from_start: bool
    pity: Amount
    guaranteed: bool
    value: object
    at_least: Amounts
    until: Amount
    exact: bool
    seed: Amount
    deals: Amount
    set: Mapping[str, object] | str | Iterable[str]
    watch: object
    with_: Path | Iterable[Path]
    symbols: object
    confirm: bool
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    totals: bool | str
    assume: object
    drops: str
    out_of: Amount
    transpose: bool
    normalise: bool
    normalize: bool
    layout: str
    decimal: str
    sheet: object
    unit: object
    explain: bool
    plot: bool | Path
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Formula(TypedDict, total=False):
    target: object
    k: Amounts
    game: Amount
    hits: Amounts
    spark: Amount
    streak: Amounts
    any_symbol: bool
    pattern: object
    collect: object
    within: Amounts
    sure: Amounts
    given: object
    from_start: bool
    pity: Amount
    guaranteed: bool
    value: object
    at_least: Amounts
    until: Amount
    exact: bool
    set: Mapping[str, object] | str | Iterable[str]
    watch: object
    with_: Path | Iterable[Path]
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    totals: bool | str
    assume: object
    drops: str
    out_of: Amount
    transpose: bool
    normalise: bool
    normalize: bool
    layout: str
    decimal: str
    sheet: object
    plot: bool | Path
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Outcome(TypedDict, total=False):
    at_least: Amounts
    at_most: Amounts
    sure: Amounts
    set: Mapping[str, object] | str | Iterable[str]
    with_: Path | Iterable[Path]
    confirm: bool
    trials: Amount
    exact: bool
    seed: Amount
    plot: bool | Path
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Plan(TypedDict, total=False):
    target: object
    spark: Amounts
    within: Amounts
    sure: Amounts
    exact: bool
    seed: Amount
    deals: Amount
    set: Mapping[str, object] | str | Iterable[str]
    watch: object
    with_: Path | Iterable[Path]
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    totals: bool | str
    assume: object
    drops: str
    out_of: Amount
    transpose: bool
    normalise: bool
    normalize: bool
    layout: str
    decimal: str
    sheet: object
    unit: object
    plot: bool | Path
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class List(TypedDict, total=False):
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Simulate(TypedDict, total=False):
    set: Mapping[str, object] | str | Iterable[str]
    watch: object
    with_: Path | Iterable[Path]
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    totals: bool | str
    assume: object
    drops: str
    out_of: Amount
    transpose: bool
    normalise: bool
    normalize: bool
    layout: str
    decimal: str
    sheet: object
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Chain(TypedDict, total=False):
    from_: object
    to: object
    steps: Amounts
    mixing: Amount
    kemeny: bool
    cost: object
    budget: Amounts
    returns: bool
    matrix: bool
    float: bool
    exact: bool
    within: Amounts
    sure: Amounts
    set: Mapping[str, object] | str | Iterable[str]
    watch: object
    with_: Path | Iterable[Path]
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    totals: bool | str
    assume: object
    drops: str
    out_of: Amount
    transpose: bool
    normalise: bool
    normalize: bool
    layout: str
    decimal: str
    sheet: object
    unit: object
    explain: bool
    plot: bool | Path
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Best(TypedDict, total=False):
    from_: object
    to: object
    cost: object
    within: Amount
    budget: Amount
    worst: bool
    output: Path
    decide: Mapping[str, object] | str | Iterable[str]
    maximise: object
    maximize: object
    minimise: object
    minimize: object
    float: bool
    exact: bool
    set: Mapping[str, object] | str | Iterable[str]
    with_: Path | Iterable[Path]
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    assume: object
    normalise: bool
    normalize: bool
    decimal: str
    sheet: object
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Export(TypedDict, total=False):
    format: str
    output: Path
    set: Mapping[str, object] | str | Iterable[str]
    watch: object
    with_: Path | Iterable[Path]
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    totals: bool | str
    assume: object
    drops: str
    out_of: Amount
    transpose: bool
    normalise: bool
    normalize: bool
    layout: str
    decimal: str
    sheet: object
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Check(TypedDict, total=False):
    target: object
    k: Amounts
    game: Amount
    pattern: object
    collect: object
    given: object
    pity: Amount
    guaranteed: bool
    claim: Mapping[str, object] | str | Iterable[str]
    claims: Path
    deals: Amount
    trials: Amount
    column: object
    group: object
    reverse: bool
    symbols: object
    waits: bool
    from_start: bool
    alpha: Amount
    set: Mapping[str, object] | str | Iterable[str]
    watch: object
    with_: Path | Iterable[Path]
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    totals: bool | str
    assume: object
    drops: str
    out_of: Amount
    transpose: bool
    normalise: bool
    normalize: bool
    layout: str
    decimal: str
    sheet: object
    unit: object
    plot: bool | Path
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Identify(TypedDict, total=False):
    target: object
    column: object
    group: object
    reverse: bool
    symbols: object
    waits: bool
    from_start: bool
    alpha: Amount
    set: Mapping[str, object] | str | Iterable[str]
    watch: object
    with_: Path | Iterable[Path]
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    totals: bool | str
    assume: object
    drops: str
    out_of: Amount
    transpose: bool
    normalise: bool
    normalize: bool
    layout: str
    decimal: str
    sheet: object
    unit: object
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Fit(TypedDict, total=False):
    vary: Mapping[str, object] | str | Iterable[str]
    order: Amounts
    output: Path
    target: object
    column: object
    group: object
    reverse: bool
    symbols: object
    waits: bool
    from_start: bool
    alpha: Amount
    set: Mapping[str, object] | str | Iterable[str]
    watch: object
    with_: Path | Iterable[Path]
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    totals: bool | str
    assume: object
    drops: str
    out_of: Amount
    transpose: bool
    normalise: bool
    normalize: bool
    layout: str
    decimal: str
    sheet: object
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Compare(TypedDict, total=False):
    require: Mapping[str, object] | str | Iterable[str]
    show: object
    target: object
    k: Amounts
    game: Amount
    hits: Amounts
    spark: Amount
    streak: Amounts
    any_symbol: bool
    pattern: object
    collect: object
    within: Amounts
    sure: Amounts
    given: object
    from_start: bool
    pity: Amount
    guaranteed: bool
    value: object
    at_least: Amounts
    until: Amount
    exact: bool
    seed: Amount
    deals: Amount
    set: Mapping[str, object] | str | Iterable[str]
    watch: object
    with_: Path | Iterable[Path]
    symbols: object
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    totals: bool | str
    assume: object
    drops: str
    out_of: Amount
    transpose: bool
    normalise: bool
    normalize: bool
    layout: str
    decimal: str
    sheet: object
    unit: object
    plot: bool | Path
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Sweep(TypedDict, total=False):
    require: Mapping[str, object] | str | Iterable[str]
    show: object
    max_cells: Amount
    target: object
    k: Amounts
    game: Amount
    hits: Amounts
    spark: Amount
    streak: Amounts
    any_symbol: bool
    pattern: object
    collect: object
    within: Amounts
    sure: Amounts
    given: object
    from_start: bool
    pity: Amount
    guaranteed: bool
    value: object
    at_least: Amounts
    until: Amount
    exact: bool
    seed: Amount
    deals: Amount
    set: Mapping[str, object] | str | Iterable[str]
    watch: object
    with_: Path | Iterable[Path]
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    totals: bool | str
    assume: object
    drops: str
    out_of: Amount
    transpose: bool
    normalise: bool
    normalize: bool
    layout: str
    decimal: str
    sheet: object
    unit: object
    plot: bool | Path
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress


class Tune(TypedDict, total=False):
    target: object
    k: Amounts
    game: Amount
    hits: Amounts
    spark: Amount
    streak: Amounts
    any_symbol: bool
    pattern: object
    collect: object
    within: Amounts
    sure: Amounts
    given: object
    from_start: bool
    pity: Amount
    guaranteed: bool
    value: object
    at_least: Amounts
    until: Amount
    exact: bool
    set: Mapping[str, object] | str | Iterable[str]
    watch: object
    with_: Path | Iterable[Path]
    columns: Mapping[str, object] | str | Iterable[str]
    where: Mapping[str, object] | str | Iterable[str]
    totals: bool | str
    assume: object
    drops: str
    out_of: Amount
    transpose: bool
    normalise: bool
    normalize: bool
    layout: str
    decimal: str
    sheet: object
    max_states: Amount
    max_k: Amount
    max_digits: Amount
    max_work: Amount
    progress: bool | Progress
