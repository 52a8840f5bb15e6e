"""Fits, tallies, forecasts and drop tables, with DataFrames in and out."""

from collections import Counter
from fractions import Fraction

import pandas
import pytest

import drought_odds as drought


def test_a_chain_is_fitted_to_a_frame_and_comes_back_as_one(tmp_path):
    frame = pandas.DataFrame({"day": range(1, 8), "sky": ["sun", "sun", "rain", "sun", "rain", "rain", "sun"]})
    fitted = drought.fit(frame, column="sky", output=tmp_path / "sky.csv")
    assert fitted.names == ["sun", "rain"]
    assert fitted.matrix[0][1].approx == pytest.approx(2 / 3)
    assert fitted.to_pandas()["count"].tolist() == [1, 2, 2, 1]
    forecast = drought.chain(tmp_path / "sky.csv", steps=range(1, 3), kemeny=True)
    assert forecast.kemeny == Fraction(3, 4)
    assert forecast.to_pandas()["rain"].tolist() == pytest.approx([2 / 3, 4 / 9])


def test_counts_are_a_tally():
    deals = ["hit"] * 42 + ["miss"] * 220
    for tally in (Counter(deals), dict(Counter(deals)), pandas.Series(deals).value_counts()):
        assert drought.check("drop(p=1/6)", tally).deals == 262
        assert drought.fit(tally, "drop", vary="p=0..1").value.approx == pytest.approx(42 / 262, abs=1e-4)


def test_waits_are_a_list_of_numbers():
    assert drought.check("pity(base=0.1, hard=5)", [5, 5, 2, 6], waits=True).verdict == "impossible"


def test_deals_of_several_items_go_round():
    table = pandas.DataFrame({"item": ["pelt", "fang"], "chance": [0.8, 0.5], "quantity": ["1", "1-2"]})
    assert drought.odds(table, rates=True).quantities["fang"] == Fraction(3, 4)
    assert drought.check(table, drought.simulate(table, 200, seed=1)).deals == 200
