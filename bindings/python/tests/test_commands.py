"""Each function against the command, and what is refused."""

import doctest
import json
import random
import re
from fractions import Fraction

import pytest

import drought_odds as drought
from drought_odds import _commands, _testing

SAME = [
    (lambda: drought.odds("nes", k=range(1, 4), target=["S", "Z"]), "odds nes -k 1..3 -t S,Z"),
    (
        lambda: drought.odds("genshin", pity=60, guaranteed=True, sure=[75, 99.5]),
        "odds genshin --pity 60 --guaranteed --sure 75,99.5",
    ),
    (lambda: drought.odds("pure", collect=True, given=list("TI")), "odds pure --collect --given TI"),
    (
        lambda: drought.odds("drop", set={"p": Fraction(1, 3)}, value={"hit": 2, "miss": -1}, game=1e1, at_least=-2),
        "odds drop --set p=1/3 --value hit=2,miss=-1 --game 10 --at-least=-2",
    ),
    (lambda: drought.formula("nes", {"items": "n"}), "formula nes --in items:n"),
    (lambda: drought.plan(("7-bag", 2), "nes", target=[None, ["S", "Z"]]), "plan 7-bag*2 nes -t - -t S,Z"),
    (
        lambda: drought.compare(["nes", "7-bag"], require=["p99<=30", "rate>0"]),
        "compare nes 7-bag --require p99<=30 --require rate>0",
    ),
    (
        lambda: drought.sweep("history", {"size": range(1, 3), "rolls": [2, 4]}),
        "sweep history --vary size=1..2 --vary rolls=2,4",
    ),
    (lambda: drought.tune("drop", {"p": (0.01, 0.9)}, {"mean": 3}), "tune drop --vary p=0.01..0.9 --goal mean=3"),
    (lambda: drought.simulate("nes", 30, seed=4), "simulate nes -n 30 --seed 4"),
    (
        lambda: drought.check("nes", claim={"after(12)": ["0.140", "0.141"]}, deals=10**5),
        "check nes --claim after(12)=0.140,0.141 --deals 1e5",
    ),
    (lambda: drought.chain("nes", to="I", steps=3), "chain nes --to I --steps 3"),
    (lambda: drought.list("prd"), "list prd"),
]


@pytest.mark.parametrize(("call", "line"), SAME, ids=[line for _, line in SAME])
def test_it_answers_as_the_command_does(call, line, command):
    assert json.loads(call().to_json()) == command(*line.split())


@pytest.mark.parametrize("module", [drought, _commands, _testing])
def test_the_docstrings_are_true(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


def test_several_patterns_race_and_a_list_of_symbols_is_one():
    coin = {"H": 1, "T": 1}
    for patterns in (["HTH", "HHT"], [["H", "T", "H"], ["H", "H", "T"]]):
        assert drought.odds(coin, pattern=patterns).race.first == [Fraction(1, 3), Fraction(2, 3)]
    assert drought.odds(coin, pattern=["H", "T", "H"]).pattern.mean == 10


def test_copies_rates_names_and_chosen_figures():
    assert drought.odds({"a": 1, "b": 1}, collect={"a": 1, "b": 2}).collect.mean == Fraction(9, 2)
    assert list(drought.odds({"a": 1, "b": 3}, rates=True).to_pandas().one_in) == pytest.approx([4, 4 / 3])
    rows = drought.compare("pure", "7-bag", names=["Flat", "Bag"], show=["p99", "entropy"]).rows
    assert [(row.name, row.unbeaten) for row in rows] == [("Flat", False), ("Bag", True)]


def test_a_model_that_comes_again_in_a_plan_carries_on():
    turns = {"a": {"b": 1}, "b": {"c": 1}, "c": {"a": 1}}
    assert drought.plan(turns, turns, target=["b", "b"]).total.mean == 4


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: drought.odds("ness"), "nes"),
        (lambda: drought.odds("tgm3", exact=True), "max_states= raises it"),
        (lambda: drought.odds("nes", k=-1), "'-1' for k="),
        (lambda: drought.odds("nes", k=[]), "k="),
        (lambda: drought.odds("nes", k=range(10**12)), "k="),
        (lambda: drought.odds("nes", game=2.5), "game="),
        (lambda: drought.odds("--help"), "--help"),
        (lambda: drought.odds("\udc80"), "not valid text"),
        (lambda: drought.chain([[1, 1], [1, 1]]), "normalise=True"),
        (lambda: drought.chain([[1]], from_="x"), "from_="),
        (lambda: drought.chain([[1]], float=True, exact=True), "exact=True can't be given with float=True"),
        (lambda: drought.check("nes"), "nothing to check"),
    ],
)
def test_bad_input_is_explained_in_python(call, words):
    with pytest.raises(drought.DroughtError, match=re.escape(words)):
        call()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: drought.odds(None), "NoneType"),
        (lambda: drought.odds("nes", gmae=3), "Did you mean 'game'"),
        (lambda: drought.odds("nes", exact="yes"), "True or False"),
        (lambda: drought.odds("nes", k=True), "takes a value"),
        (lambda: drought.odds("nes", k=[[1]]), "k="),
        (lambda: drought.check("nes", 7), "a log is"),
    ],
)
def test_a_wrong_type_is_a_type_error(call, words):
    with pytest.raises(TypeError, match=words):
        call()


def test_files_are_written_but_never_over_an_input(tmp_path):
    drought.export("7-bag", output=tmp_path / "bag.tra")
    assert drought.odds(tmp_path / "bag.tra", target="I").rate == Fraction(1, 7)
    drought.odds("nes", plot=tmp_path / "nes.svg")
    assert (tmp_path / "nes.svg").read_text().startswith("<svg")
    with pytest.raises(drought.DroughtError, match="overwrite"):
        drought.export(tmp_path / "bag.tra", output=tmp_path / "bag.tra")


def kills(p=0.1):
    count = 1
    while random.random() >= p:
        count += 1
    return count


def test_a_live_function_has_an_outcome():
    result = drought.outcome(kills, at_most=2, set={"p": 0.5}).fields["result"]
    assert (result.mean, result.chances["3"], result.at_most[0].chance) == (2, Fraction(1, 8), Fraction(3, 4))
    assert drought.outcome(kills, "p").fields["result"].mean.text == "1/p"
    assert drought.tune(kills, {"p": (0.01, 0.9)}, "outcome.mean=7").value == Fraction(1, 7)


def test_a_dealer_in_javascript_is_read_after_the_scripts_that_it_needs(tmp_path):
    sides, extra, game = tmp_path / "sides.js", tmp_path / "one, more.js", tmp_path / "game.ts"
    sides.write_text("var SIDES = 4;")
    extra.write_text("SIDES += 1;")
    game.write_text("function roll(): number { return Math.floor(Math.random() * SIDES); }")
    assert drought.odds(game, target=0, with_=sides).rate == Fraction(1, 4)
    assert drought.odds(game, target=0, with_=[sides, str(extra)]).rate == Fraction(1, 5)
    with pytest.raises(drought.DroughtError, match="with_="):
        drought.odds(game, with_="game.py")
