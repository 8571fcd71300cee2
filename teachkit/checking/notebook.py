"""The running notebook: it is told which lesson it is, and has a word to say after each cell."""

import sys
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from teachkit.checking import code
from teachkit.checking.exercise import Form
from teachkit.checking.fingerprints import Fingerprint, agrees, fingerprint, of_file
from teachkit.checking.inputs import first_changed, has_changed
from teachkit.checking.outline import Outline, Variable, cell_digest
from teachkit.checking.result import AMBER, NotReady, Result, boxed, record_of, still_to_show
from teachkit.support.student_function import is_unfinished

WARNING = "Take care."


def shell() -> Any:
    """Return IPython's shell, or None. It is never imported just to ask."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def current() -> "Notebook | None":
    """Return the notebook that this kernel is running, or None in a plain program."""
    ipython = shell()
    if ipython is None:
        return None
    if not hasattr(ipython, "teachkit_notebook"):
        ipython.teachkit_notebook = Notebook(ipython.user_ns)
        ipython.events.register("pre_run_cell", ipython.teachkit_notebook.before_cell)
        ipython.events.register("post_run_cell", ipython.teachkit_notebook.after_cell)
    return ipython.teachkit_notebook


@dataclass
class Notebook:
    """What the checks know about one kernel."""

    variables: dict[str, Any]
    outline: Outline = field(default_factory=Outline)
    homework: bool = False
    options: dict[str, tuple[str, dict[str, Any] | None]] = field(default_factory=dict)
    """The `key` and `homework` last given for each exercise."""
    in_use: set[str] = field(default_factory=set)
    """The names that the lesson's own cells have used so far. Any other is free."""
    made: dict[str, Fingerprint] = field(default_factory=dict)
    """With individual data, what the lesson's cells made of the student's own number."""
    number_used: object = None
    """The number that the data were last made from."""
    cell: str = ""
    """The running cell, unless the checks first heard of the notebook while it ran."""
    results: dict[str, Result] = field(default_factory=dict)
    """The running cell's last verdict on each exercise."""

    def start(self, outline: Outline, *, homework: bool) -> None:
        """Take note of the lesson, and give each answer a blank, so that no cell lacks it."""
        self.outline, self.homework = outline, homework
        for name in outline.answers:
            self.variables.setdefault(name, ...)
        if homework:  # its setup stands below the first cells, which have already run
            self._note_lesson_cell({each.name for each in outline.variables})
            self.number_used = self.number_used or self.own_number()

    def homework_form(self, exercise: str, given: dict[str, Any]) -> Form:
        """Return what an answer to homework should be like, or raise NotReady."""
        if given.get("needs", self.outline.edition) != self.outline.edition:
            raise NotReady(
                "The checks have not been set up. Near the top is a folded cell that does that: "
                "choose Run → Run All Cells."
            )
        for name in self.outline.individual:
            if self.own_number() is None:
                raise NotReady(
                    f"Your own number is missing. Near the top, set {name} to it, in digits with "
                    "no quotes. Then choose Run → Run All Cells."
                )
            if self.own_number() != self.number_used:
                raise NotReady(
                    "The data were made before your own number was given. Choose Run → Run All "
                    "Cells."
                )
        names = [each.name for each in self.outline.variables]
        trials = self.outline.trials.get(exercise, [])
        return Form.from_json({"names": names, "trials": trials} | given)

    def facts(self, cell: str) -> dict[str, Any]:
        """Return what a record says about the run of a cell."""
        facts: dict[str, Any] = {"time": datetime.now(UTC).isoformat(), "code": cell.strip()}
        if not self.homework:
            return facts
        names = {each.name for each in self.outline.variables} & self.variables.keys()
        facts["data"] = {name: fingerprint(self.variables[name]) for name in sorted(names)}
        for name in self.outline.files:
            if Path(name).is_file():
                facts["data"][name] = of_file(Path(name))
        if (number := self.own_number()) is not None:
            facts["number"] = str(number)  # a browser's JSON would round a long one
        return facts

    def own_number(self) -> int | None:
        """Return the number behind a student's individual data, once they have given it."""
        for name, example in self.outline.individual.items():
            number = self.variables.get(name)
            if type(number) is int and number != example:
                return number
        return None

    def before_cell(self, info: Any) -> None:
        """Warn if one of the lesson's own cells is about to work from a changed variable."""
        self.cell = info.raw_cell
        position = self._position(self.cell)
        if position is None:
            return
        read = code.read_from_above(code.statements(self.cell))
        names = code.through_functions(read, self.variables)
        if changed := first_changed(names, self.outline.variables_at(position), self.variables):
            _warn(f"This cell's result may differ from the lesson's. {has_changed(changed)}")

    def after_cell(self, run: Any) -> None:
        """Show any verdict that is not in view, and warn if a cell has overwritten the lesson."""
        results, self.results, self.cell = self.results, {}, ""
        for result in results.values():
            if output := still_to_show(result):
                shell().display_pub.publish(*output)
        if run is None:  # the kernel itself was interrupted
            return
        cell = run.info.raw_cell
        if self.outline.individual.keys() & code.read_from_above(code.statements(cell)):
            self.number_used = self.own_number()
        if cell_digest(cell) in self.outline.cells:
            self._note_lesson_cell(code.mentioned(cell))
            return
        if not run.success:
            self._after_error(cell, run.error_before_exec or run.error_in_exec, results)
        already_told = any(each.status == "not checked" for each in results.values())
        if not already_told and (changed := self._overwritten(cell)):
            _warn(has_changed(changed))

    def _note_lesson_cell(self, names: set[str]) -> None:
        self.in_use |= names & self.variables.keys()
        if self.outline.individual:
            own = {each.name for each in self.outline.variables if each.editable}
            for name in (own & names & self.variables.keys()) - self.outline.individual.keys():
                self.made[name] = fingerprint(self.variables[name])

    def _position(self, cell: str) -> int | None:
        """Return how many of the lesson's cells stand above one, if it is the lesson's own."""
        text = cell_digest(cell)
        # Two cells with the same text cannot be told apart.
        return self.outline.cells.index(text) if self.outline.cells.count(text) == 1 else None

    def _overwritten(self, cell: str) -> Variable | None:
        """Return a variable in this cell that has none of the values that the lesson gives it."""
        names = code.mentioned(cell) & self.in_use & self.variables.keys()
        for name in dict.fromkeys(each.name for each in self.outline.variables):
            values = [each for each in self.outline.variables if each.name == name]
            if name in names and not self._has_one_of(values):
                return values[0]
        return None

    def _has_one_of(self, values: list[Variable]) -> bool:
        name = values[0].name
        found = fingerprint(self.variables[name])
        if name in self.made:
            return agrees(found, self.made[name])
        return any(each.editable or agrees(found, each.fingerprint) for each in values)

    def _after_error(self, cell: str, error: BaseException, results: dict[str, Result]) -> None:
        """Record an error that came before a check, and name a blank answer that the cell used."""
        for name, key in code.CHECK.findall(cell):
            if name not in results:
                stopped = Result(name, "wrong", "", type(error).__name__, key, run=self.facts(cell))
                stopped.run["error"] = True
                shell().display_pub.publish({"text/plain": ""}, record_of(stopped))
        read = code.through_functions(code.read_from_above(code.statements(cell)), self.variables)
        for name in self.outline.answers:
            if name in read and is_unfinished(self.variables.get(name)):
                _warn(f"This cell uses {name}, which has no answer yet. Finish its exercise first.")
                return


def _warn(message: str) -> None:
    shell().display_pub.publish(boxed(WARNING, message, AMBER))
