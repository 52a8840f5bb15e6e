"""Numbers, formulas and tables, and how answers show themselves."""

import copy
import pickle
from fractions import Fraction

import pytest
import sympy

import drought_odds as drought


def test_a_fraction_may_be_of_any_length():
    after = drought.odds("nes", k=8000, exact=True).drought[0].after
    assert after.exact == Fraction(27, 28) * Fraction(47, 56) ** 7999
    assert (float(after), repr(after)[0]) == (0.0, "≈")
    rounded = drought.odds("nes", k=8000).drought[0].after
    assert (rounded.exact, rounded.method, rounded > 0) == (None, "rounded", True)


def test_a_number_says_what_it_is():
    simulated = drought.odds("tgm3", deals=200_000).drought[0].after
    assert simulated.exact is None and simulated.low < float(simulated) < simulated.high
    assert "simulated" in repr(simulated)
    numeric = drought.chain([[0.9, 0.1], [0.5, 0.5]], float=True).long_run[0]
    assert numeric.method == "numeric" and abs(float(numeric) - 5 / 6) <= numeric.error
    assert f"{drought.odds('nes').rate:.1%}" == "14.3%"


def test_symbols_may_have_the_names_of_fields():
    shares = drought.odds(dict.fromkeys(["exact", "approx", "text", "latex"], 1), target="text").shares
    assert shares == dict.fromkeys(["exact", "approx", "text", "latex"], Fraction(1, 4))


@pytest.mark.parametrize(
    ("model", "target"),
    [
        ("nes", "I"),
        ("7-bag", "I"),
        ("prd(c=1/4)", "hit"),
        ("history(size=1, rolls=2)", "I"),
        ([["1/2", "1/2", 0], ["1/4", "1/4", "1/2"], ["1/2", "1/2", 0]], 0),
        ([[0, 1, 0], ["1/3", 0, "2/3"], [0, 1, 0]], 0),
        ([[0, 1, 0, 0], ["1/2", "1/4", "1/4", 0], ["1/2", 0, "1/4", "1/4"], ["1/2", "1/4", 0, "1/4"]], 0),
        ([[0, 1, 0], ["1/2", "1/4", "1/4"], ["3/4", "1/4", 0]], 0),
    ],
)
def test_a_closed_form_in_sympy_gives_the_figures(model, target):
    answer = drought.odds(model, target=target, k=range(15))
    for name in ("after", "window"):
        formula = answer.closed_form[name].to_sympy()
        assert [sympy.expand(formula.subs("k", k)) for k in range(15)] == [
            row[name].to_sympy() for row in answer.drought
        ]


def test_a_recurrence_has_a_generating_function():
    answer = drought.odds("nes-rom", k=2)
    series = sympy.diff(answer.closed_form.after.generating_function(), "z", 2).subs("z", 0) / 2
    assert series == answer.drought[0].after.to_sympy()


def test_letters_are_plain_symbols():
    beta, E = sympy.symbols("beta E")
    share = drought.chain([["1-beta", "beta"], ["E", "1-E"]]).long_run[0]
    assert sympy.simplify(share.to_sympy() - E / (E + beta)) == 0
    with pytest.raises(TypeError, match="formula"):
        float(share)


def test_tables_go_to_pandas():
    answer = drought.odds("nes", k=[1, 12])
    assert answer.drought.to_pandas(exact=True).after[0] == Fraction(27, 28)
    assert answer.to_pandas().k.tolist() == [1, 12]
    assert drought.compare("nes", "7-bag", k=1).rows.to_pandas()["drought(1).after"].tolist() == [27 / 28, 48 / 49]
    assert drought.chain([[0, 1], [1, 0]]).to_pandas()[["state", "long_run"]].values.tolist() == [
        ["0", 0.5],
        ["1", 0.5],
    ]
    assert "after.low" in drought.odds("tgm3", deals=200_000).drought.to_pandas()


def test_an_answer_shows_itself():
    answer = drought.odds("nes", explain=True)
    assert repr(answer).startswith("In the long run I comes 1 piece in 7.\nIdealised NES reroll · exact")
    page = answer._repr_html_()
    assert all(
        part in page
        for part in ("<strong>In the long run", "<table>", "14.035%", r"\frac{27}{28}", "<img", "The states")
    )
    assert answer.plot().svg.startswith("<svg")


def test_names_stay_text_in_a_notebook():
    page = drought.odds({"<b>$x$": 1, "y": 1}, target="<b>$x$")._repr_html_()
    assert "<b>" not in page and "$x$" not in page and "&lt;b&gt;" in page


def test_a_plot_is_never_of_another_input(tmp_path):
    path = tmp_path / "loot.csv"
    path.write_text("item,weight\na,1\nb,1")
    answer = drought.odds(path, target="a")
    path.write_text("item,weight\na,1\nb,9")
    with pytest.raises(drought.DroughtError, match="changed"):
        answer.plot()


def test_an_answer_can_be_copied():
    answer = drought.odds("nes")
    for twin in (pickle.loads(pickle.dumps(answer)), copy.deepcopy(answer)):
        assert (twin, str(twin), twin.closed_form.after.text) == (answer, str(answer), answer.closed_form.after.text)
