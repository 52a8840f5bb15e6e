"""The best play, from a data frame and from a function."""

import random
from fractions import Fraction

import pandas
import pytest

import drought_odds as drought


def test_a_frame_gives_a_policy_and_a_chain_to_save(tmp_path):
    steps = [("shut", "pick", "open", 0.25, 1), ("shut", "pick", "shut", 0.75, 1), ("shut", "key", "open", 1, 5)]
    frame = pandas.DataFrame(steps, columns=["from", "action", "to", "chance", "gold"])
    answer = drought.best(frame, to="open", cost="gold", output=tmp_path / "door.csv")
    assert (answer.value, answer.policy, answer.regret["shut"]["key"]) == (4, {"shut": ["pick"]}, 1)
    assert answer.to_pandas()[["action", "regret"]].values.tolist() == [["pick", 0], ["key", 1]]
    assert drought.chain(tmp_path / "door.csv", to="open", cost="gold").reach.cost.mean == 4
    assert drought.best(frame, to="open", cost="gold", budget=2).value.exact == Fraction(7, 16)


def move(roll):
    return "keep"


def two_rolls():
    roll = random.randint(1, 6)
    return roll if move(roll) == "keep" else random.randint(1, 6)


def test_a_function_is_given_its_best_results():
    answer = drought.best(two_rolls, decide={move: ["keep", "again"]}, maximise="outcome.mean")
    assert answer.value.exact == Fraction(17, 4)
    assert (answer.policy["3"], answer.policy["4"]) == (["again"], ["keep"])
    with pytest.raises(drought.DroughtError, match="maximise="):
        drought.best(two_rolls, decide="move=keep,again")
