"""Matrices and logs as Python holds them."""

import enum
import io
import itertools
import random
from fractions import Fraction

import numpy
import pandas
import pytest
import scipy.sparse
import sympy

import drought_odds as drought

WEATHER = [[0.9, 0.1], [0.5, 0.5]]
NAMES = ["sun, at last", "rain"]
DEALS = "ZITJOLSTLIZOJS"


@pytest.mark.parametrize(
    "matrix",
    [
        WEATHER,
        (("90%", Fraction(1, 10)), ("1/2", "1/2")),
        {"a": {"a": 0.9, "b": 0.1}, "b": {"b": 0.5, "a": 0.5}},
        {(0, 0): 0.9, (0, 1): 0.1, (1, 0): 0.5, (1, 1): 0.5},
        {"states": NAMES, "matrix": numpy.array(WEATHER)},
        numpy.array(WEATHER),
        numpy.array(WEATHER, dtype="float32"),
        numpy.array([[Fraction(9, 10), Fraction(1, 10)], [Fraction(1, 2)] * 2]),
        list(numpy.array(WEATHER)),
        pandas.DataFrame(WEATHER),
        pandas.DataFrame(WEATHER, columns=NAMES),
        pandas.DataFrame(WEATHER, NAMES, NAMES)[NAMES[::-1]],
        pandas.DataFrame({"from": list("aabb"), "to": list("abab"), "p": [0.9, 0.1, 0.5, 0.5]}),
        scipy.sparse.csc_array(WEATHER),
        scipy.sparse.dok_matrix(numpy.array(WEATHER)),
        scipy.sparse.coo_matrix(([0.9, 0.1, 0.5, 0.25, 0.25], ([0, 0, 1, 1, 1], [0, 1, 0, 1, 1]))),
        sympy.Matrix([[sympy.Rational(9, 10), sympy.Rational(1, 10)], [0.5, 0.5]]),
    ],
    ids=lambda matrix: type(matrix).__name__,
)
def test_every_kind_of_matrix_is_the_same_chain(matrix):
    assert drought.chain(matrix).long_run == [Fraction(5, 6), Fraction(1, 6)]


def test_a_sympy_matrix_keeps_its_letters():
    a, b = sympy.symbols("a b")
    matrix = sympy.Matrix([[1 - a, a], [b**2, 1 - b**2]])
    assert sympy.simplify(drought.chain(matrix).long_run[1].to_sympy() - a / (a + b**2)) == 0
    assert drought.chain(matrix, set={"a": 0.25, "b": 0.5}).long_run[0] == Fraction(1, 2)


@pytest.mark.parametrize(
    "matrix",
    [
        [],
        {},
        [[0, 1, 1], [1, 0, 1]],
        [[0.5, None], [1, 0]],
        [[float("nan"), 1], [1, 0]],
        [[1j, 1], [1, 0]],
        numpy.ones((2, 3)) / 3,
        scipy.sparse.csr_array([[0, 1], [0, 0]]),
        pandas.DataFrame([[1, None], [0, 1]]),
        {1: {1: 1}, "1": {1: 1}},
    ],
    ids=repr,
)
def test_what_is_no_chain_is_refused(matrix):
    with pytest.raises(drought.DroughtError):
        drought.chain(matrix)


def test_weights_are_a_loot_table():
    table = pandas.DataFrame({"item": ["gem", "dust"], "weight": [1, 3], "gold": [8, 0]})
    assert drought.odds(table, value="gold").value.mean == 2
    for weights in ({"gem": 1, "dust": 3}, table.set_index("item").weight):
        assert drought.odds(weights, target="gem").rate == Fraction(1, 4)


Piece = enum.Enum("Piece", list("IOTSZJL"))


@pytest.mark.parametrize(
    "log",
    [
        DEALS,
        list(DEALS),
        iter(DEALS),
        [Piece[name] for name in DEALS],
        numpy.array(list(DEALS)),
        numpy.array(list(DEALS), dtype="U5")[::-1],
        pandas.Series(list(DEALS), dtype="category"),
        pandas.DataFrame({"turn": range(14), "piece": list(DEALS)}),
        [list(DEALS[:7]), list(DEALS[7:])],
        numpy.array(list(DEALS)).reshape(2, 7),
        [{"piece": name} for name in DEALS],
        io.StringIO(DEALS),
        drought.simulate("7-bag", 14, seed=0),
    ],
    ids=lambda log: type(log).__name__,
)
def test_every_kind_of_log_is_read_whole(log):
    answer = drought.check("7-bag", log, from_start=True)
    assert (answer.verdict, answer.deals) == ("consistent", 14)


@pytest.mark.parametrize("kind", ["int8", "uint64", "float64", "object"])
def test_numbers_in_an_array_keep_their_order(kind):
    numbers = numpy.array([0, 1, 2, 3, 4, 5, 6, 6, 5, 6], dtype=kind)
    assert drought.check("7-bag", numbers, symbols="IOTSZJL", from_start=True).impossible_at == 10


@pytest.mark.parametrize(
    "log", [["piece", *DEALS], [*DEALS, ""], [*DEALS, None], numpy.array([*DEALS, ""]), [], "absent.txt"], ids=repr
)
def test_a_stray_deal_is_never_skipped(log):
    with pytest.raises(drought.DroughtError):
        drought.check("7-bag", log)


def test_the_assertion_explains_a_failure():
    dice = random.Random(1)

    def bags():
        while True:
            yield from dice.sample("IOTSZJL", 7)

    assert drought.assert_consistent("7-bag", bags, 700).deals == 700
    with pytest.raises(AssertionError, match="impossible for"):
        drought.assert_consistent("7-bag", lambda: dice.choice("IOTSZJL"))
    with pytest.raises(AssertionError, match="What gives it away: a symbol came back after a gap of 6"):
        drought.assert_consistent("pure", itertools.cycle("IOTSZJL"), 700)


def test_a_question_names_its_keywords():
    frame = pandas.DataFrame({"page": list("baa"), "referrer": list("aab"), "n": [3, 1, 2]})
    with pytest.raises(drought.DroughtError, match='columns="from=referrer,to=page"'):
        drought.chain(frame, normalise=True)
    answer = drought.chain(frame, normalise=True, columns={"from": "referrer", "to": 1, "count": None}, totals=False)
    assert answer.long_run == [Fraction(2, 3), Fraction(1, 3)]


def test_a_frame_keeps_its_axes_and_its_missing_values():
    states = pandas.Series(["NA", "NA", "EU", "NA", "EU", "EU", "NA", "NA", "NA"])
    steps = pandas.DataFrame({"current": states, "next": states.shift(-1)})
    turned = pandas.crosstab(steps["next"], steps["current"])
    for table in (steps, turned, turned.T, steps.value_counts()):
        answer = drought.chain(table, normalise=True, from_="NA", to="EU")
        assert answer.reach.mean_steps == Fraction(5, 2)


def test_chances_are_not_weights():
    assert drought.odds({"rune": 0.1, "pet": 0.01}, target="pet").rate == Fraction(1, 100)
    with pytest.raises(drought.DroughtError, match="chances sum to 11%"):
        drought.odds({"rune": 0.1, "pet": 0.01}, target=["rune", "pet"])
    assert drought.odds({"a": 1.125, "b": 3.375}, target="a").rate == Fraction(1, 4)
    assert drought.odds([{"item": "a", "weight": 1}, {"item": "b", "weight": 3}]).rate == Fraction(1, 4)


def test_names_may_hold_commas():
    weights = {"sun, at last": 1, "rain": 2, "fog": 5}
    assert drought.odds(weights, target=NAMES).rate == Fraction(3, 8)
    assert drought.odds(weights, value={"sun, at last": 8}).value.mean == 1
    assert drought.check(weights, NAMES * 2).deals == 4


def test_a_column_vector_is_one_game():
    assert drought.check("7-bag", numpy.array(list("IIIO")).reshape(-1, 1)).verdict == "impossible"


def test_a_series_with_falling_dates_is_asked_about():
    log = pandas.Series(list(DEALS), pandas.date_range("2025-01-01", periods=14)[::-1])
    with pytest.raises(drought.DroughtError, match="reverse=True"):
        drought.check("7-bag", log)
    assert drought.check("7-bag", log, reverse=True).deals == 14


def test_a_frame_of_results_has_no_guards():
    frame = drought.chain({"=a": {"-b": 1}, "-b": {"=a": 1}}).to_pandas()
    assert list(frame["state"]) == ["=a", "-b"]
