"""Exact drought odds for game randomisers, and an exact solver for any finite Markov chain.

>>> import drought_odds as drought
>>> drought.odds("nes", k=1).drought[0].after.exact
Fraction(27, 28)

There is a function for each command of `drought`. Its flags are keyword arguments, and its JSON's fields are
attributes.
"""

from ._answer import Answer, Plot
from ._commands import (
    best,
    chain,
    check,
    compare,
    export,
    fit,
    formula,
    identify,
    odds,
    outcome,
    plan,
    simulate,
    sweep,
    tune,
)
from ._commands import list_models as _list_models
from ._engine import VERSION, DroughtError
from ._figures import Formula, Number
from ._records import Record, Table
from ._testing import assert_consistent

__version__ = VERSION

# It is left out of `import *`, where it would hide the built-in.
list = _list_models

__all__ = [
    "Answer",
    "DroughtError",
    "Formula",
    "Number",
    "Plot",
    "Record",
    "Table",
    "assert_consistent",
    "best",
    "chain",
    "check",
    "compare",
    "export",
    "fit",
    "formula",
    "identify",
    "odds",
    "outcome",
    "plan",
    "simulate",
    "sweep",
    "tune",
]
