"""The main fields of each command's answer, for editors and type checkers. The manual lists them all."""

from __future__ import annotations

from typing import Literal, Protocol

from ._answer import Answer
from ._figures import Formula, Number
from ._records import Record, Table

Method = Literal["exact", "numeric", "simulated"]


class Drought(Protocol):
    k: int
    after: Number
    window: Number
    start: Number
    given: Number
    game: Number


class Within(Protocol):
    deals: int
    chance: Number


class Time(Protocol):
    """None is infinite."""

    hits: int
    mean: Number | None
    variance: Number | None
    p50: int | None
    p90: int | None
    p99: int | None
    max: int | None
    within: Number
    chances: Table[Within]
    sure: Table[Record]


class Race(Protocol):
    first: Table[Number]
    time: Time


class Odds(Answer):
    model: str
    target: list[str]
    method: Method
    rate: Number
    shares: dict[str, Number]
    quantities: dict[str, Number]
    base: dict[str, Number]
    sums: Record
    gap: Record | None
    streak: Record
    drought: Table[Drought]
    wait: Table[Time]
    pattern: Time
    race: Race
    collect: Time
    until: Time
    closed_form: Record | None
    omitted: list[str]


class Formulas(Answer):
    method: Literal["proved", "fitted"]
    letters: list[str]
    rate: Formula | None
    gap: Record
    drought: Table[Record]
    wait: Table[Record]
    closed_form: Record | None


class Field(Protocol):
    """A field that is not a number has only its chances. None is infinite or unknown."""

    chances: dict[str, Number]
    complete: bool
    mean: Number | None
    variance: Number | None
    min: Number | None
    max: Number | None
    p1: Number
    p10: Number
    p50: Number
    p90: Number
    p99: Number
    at_least: Table[Record]
    at_most: Table[Record]
    sure: Table[Record]


class Outcome(Answer):
    """With `in_`, each `Number` is a `Formula`."""

    method: Method | Literal["fitted"]
    ends: Number
    fields: dict[str, Field]


class Plan(Answer):
    method: Method
    steps: Table[Record]
    total: Time
    milestones: Table[Record]


class Chain(Answer):
    """Where the chain has letters, each `Number` is a `Formula`."""

    method: Method
    names: list[str]
    classes: Table[Record]
    long_run: Table[Number]
    after_steps: Table[Number]
    return_times: Table[Number | None]
    matrix: Table[Table[Number]]
    reach: Record
    forecast: Table[Record]
    mixing: Record
    kemeny: Number


class Best(Answer):
    """A value or a regret that is None is infinite."""

    method: Method
    value: Number | None
    policy: dict[str, list[str]]
    regret: dict[str, dict[str, Number | None]]
    value_from: dict[str, Number | None]
    cost: Record


class Check(Answer):
    verdict: str
    p_value: float | None
    deals: int


class Identification(Answer):
    ranking: Table[Record]
    contenders: list[str]
    conclusion: str


class Estimate(Protocol):
    """With its 95% interval. `approx` is None for a step from a state that was never left."""

    approx: float | None
    low: float
    high: float


class Fit(Answer):
    """A chain has the fields up to `orders`, and a parameter has the rest."""

    method: Literal["estimated"]
    names: list[str]
    steps: int
    order: int
    counts: list[list[int]]
    matrix: Table[Table[Estimate]]
    long_run: Table[Estimate]
    orders: Table[Record]
    parameter: str
    value: Estimate | None
    log_likelihood: float | None
    verdict: str


class Designs(Answer):
    rows: Table[Record]


class Tuning(Answer):
    parameter: str
    value: Number
    achieved: Number
    met: bool


class Deals(Answer):
    seed: int
    deals: list[str]
    contents: list[dict[str, int]]


class Export(Answer):
    text: str
