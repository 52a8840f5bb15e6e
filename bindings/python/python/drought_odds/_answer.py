"""A command's whole result, which shows itself in a terminal and in a notebook."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from . import _html, _records
from ._engine import DroughtError, Report, unguarded

if TYPE_CHECKING:
    from ._call import Call

# An answer that took longer is not worked out again for a plot that nobody asked for.
_SECONDS_TO_PLOT_UNASKED = 0.5
_LINES_SHOWN = 1_000


class Plot:
    """A plot. It shows itself in a notebook, and `svg` is its text."""

    def __init__(self, svg: str) -> None:
        self.svg = svg

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it as an SVG file."""
        with open(path, "w", encoding="utf-8") as file:
            file.write(self.svg)

    def _repr_svg_(self) -> str:
        return self.svg


class Answer(_records.Record):
    """What a command gives. Its attributes are the fields of the command's JSON, and `print()` gives its text.

    Attributes:
        ok: False where the command would exit with 1: a check was rejected, or a requirement or a goal was not met.
    """

    notes: list[str]

    def __init__(self, report: Report, call: Call, seconds: float) -> None:
        self._report: Report | None = report
        self._call: Call | None = call
        self._forms: dict[str, str] = {}
        self._seconds, self._readings, self._asides = seconds, call.readings, report.asides()
        self.ok = report.is_met()
        super().__init__(_records.parse(self._form("json")))
        if self._readings:
            self["notes"] = [*self.get("notes", ()), *self._readings]

    def _form(self, form: str) -> str:
        if form not in self._forms:
            if self._report is None:
                raise DroughtError("a copy of an answer keeps only its fields, its text and the forms already used")
            self._forms[form] = self._report.render(form)
        return self._forms[form]

    def to_json(self) -> str:
        """What `--json` prints."""
        if not self._readings:
            return self._form("json")
        return json.dumps(json.loads(self._form("json")) | {"notes": self.notes}, indent=2, ensure_ascii=False) + "\n"

    def to_csv(self) -> str:
        """The main table, as `--csv` prints it."""
        return self._form("csv")

    def to_markdown(self) -> str:
        """The main table, as `--markdown` prints it."""
        return self._form("markdown")

    def to_latex(self) -> str:
        """The formulas, as `--latex` prints them."""
        return self._form("latex")

    def to_pandas(self) -> Any:
        """The main table as a `DataFrame`, with the columns of `--csv`. Names and fractions are strings."""
        import pandas

        frame = pandas.read_csv(io.StringIO(self.to_csv()), dtype=str, keep_default_na=False)
        # The apostrophes that keep a spreadsheet from running a name have no place here.
        frame = frame.rename(columns=unguarded).apply(lambda column: column.map(unguarded))
        for name in frame.columns:
            if name not in ("state", "action", "symbol", "model", "target", "from", "to") and not name.endswith(
                "exact"
            ):
                with suppress(ValueError):
                    cells = frame[name].where(frame[name] != "")
                    frame[name] = cells.astype(int if frame[name].str.fullmatch(r"-?\d{1,18}").all() else float)
        return frame

    def plot(self) -> Plot:
        """What `--plot` draws. Unless `plot=` was given, the question is worked out again for it."""
        if "svg" not in self._forms and self._call is not None and not self._call.plots:
            again = self._call.report(plot=True)
            if again.render("json") != self._form("json"):
                raise DroughtError("the input has changed since this answer; ask again with plot=True")
            self._forms["svg"] = again.render("svg")
        return Plot(self._form("svg"))

    def __str__(self) -> str:
        return "\n".join([self._form("text").rstrip("\n"), *self._asides, *self._readings])

    def __repr__(self) -> str:
        lines = str(self).split("\n")
        rest = [f"… and {len(lines) - _LINES_SHOWN} more lines"] if len(lines) > _LINES_SHOWN else []
        return "\n".join(lines[:_LINES_SHOWN] + rest)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str | None:
        if self._form("text").count("\n") > _LINES_SHOWN:
            return None
        parts, plot = json.loads(self._form("document")), ""
        parts["notes"] += self._readings
        if self._seconds < _SECONDS_TO_PLOT_UNASKED or self._call is not None and self._call.plots:
            with suppress(DroughtError):
                plot = _html.image(self.plot().svg)
        return _html.document(parts, plot)

    def __reduce__(self) -> tuple[Callable[..., Answer], tuple[object, ...]]:
        for form in ("text", "document"):
            self._form(form)
        return _restored, (type(self), dict(self), vars(self) | {"_report": None, "_call": None})


def _restored(kind: type[Answer], fields: dict[str, Any], attributes: dict[str, Any]) -> Answer:
    answer = kind.__new__(kind)
    answer.update(fields)
    vars(answer).update(attributes)
    return answer
