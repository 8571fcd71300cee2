"""Find an input that is not what an exercise needs: an earlier answer, or a lesson's variable."""

import builtins
from dataclasses import dataclass
from typing import Any

from teachkit.checking import code
from teachkit.checking.answers import read
from teachkit.checking.exercise import Exercise
from teachkit.checking.fingerprints import agrees, fingerprint
from teachkit.checking.matching import identify, is_close
from teachkit.checking.numbers import Unreadable
from teachkit.checking.outline import Outline, Variable
from teachkit.checking.result import NotReady
from teachkit.checking.working import Working
from teachkit.support.student_function import Unfinished


@dataclass(frozen=True)
class Inputs:
    """What an answer could rest on, and what the notebook holds now."""

    variables: dict[str, Any]
    outline: Outline
    earlier: list[Exercise]
    """The exercises above this one."""

    def require_right_answers(self, working: Working) -> None:
        """Raise NotReady if the working uses a wrong answer, which a second slip could cancel."""
        for earlier in self._answers_among(working.reads):
            self._require_answer(earlier, any_method=True)

    def require_unchanged(self, exercise: Exercise, names: set[str]) -> None:
        """Raise NotReady if one of these is a variable of the lesson's that has changed."""
        expected = self.outline.variables_at(exercise.position)
        if changed := first_changed(names, expected, self.variables):
            raise NotReady(has_changed(changed))

    def require_all(self, exercise: Exercise, working: Working) -> None:
        """Raise NotReady if anything that a wrong answer rests on could be its cause."""
        names = self._rests_on(exercise, working)
        self.require_unchanged(exercise, names)
        for earlier in self._answers_among(names):
            self._require_answer(earlier, any_method=False, named=earlier.variable in working.reads)
        for name in sorted(working.reads & vars(builtins).keys() & self.variables.keys()):
            if callable(getattr(builtins, name)) and not callable(self.variables[name]):
                raise NotReady(
                    f"Python's own {name} has been replaced by a variable of that name. Run "
                    f"del {name} in a new cell, and then run this one again."
                )

    def _rests_on(self, exercise: Exercise, working: Working) -> set[str]:
        """Code that works from the lesson's data and earlier answers rests on those that it names.

        Typed numbers, and variables from a cell of the student's own, could come from anywhere, so
        they rest on the solution's inputs too.
        """
        present = working.reads & self.variables.keys()
        data = {name for name in present if not code.is_imported(self.variables[name])}
        known = {each.variable for each in self.earlier}
        known |= self.outline.variables_at(exercise.position).keys()
        if exercise.form.kind == "function" or (data and data <= known):
            return working.reads
        return working.reads | (set(exercise.inputs) - working.binds)

    def _answers_among(self, names: set[str]) -> list[Exercise]:
        latest = {each.variable: each for each in self.earlier}
        wanted = names & self.variables.keys()
        return [
            each
            for each in self.earlier
            if each.variable in wanted and each is latest[each.variable]
        ]

    def _require_answer(self, earlier: Exercise, *, any_method: bool, named: bool = True) -> None:
        where = f"{earlier.variable}, from Exercise {earlier.number},"
        try:
            answer = read(self.variables[earlier.variable], earlier.form)
        except Unfinished:
            if not named:
                return  # nothing can have been worked out from it
            raise NotReady(
                f"This builds on {where} which has no answer yet. Finish that first, and then run "
                "this cell again."
            ) from None
        except Unreadable:
            answer = None
        if answer and is_close(earlier, answer, earlier.right):
            return
        method = identify(earlier, answer) if answer else None
        if method and method.accepted:
            if any_method:
                return
            raise NotReady(
                f"This builds on {where} where you took another valid route. Go back to the "
                "notebook's own, as the check there says, and then run this cell again."
            )
        raise NotReady(
            f"This builds on {where} which does not hold the right answer. Run that exercise's "
            'cell, mend it until it says "Correct.", and then run the cells from there to here.'
        )


def first_changed(
    names: set[str], expected: dict[str, Variable], variables: dict[str, Any]
) -> Variable | None:
    """Return the earliest made of these variables that does not have the lesson's value."""
    for name, variable in expected.items():
        if variable.editable or name not in names or name not in variables:
            continue
        if not agrees(fingerprint(variables[name]), variable.fingerprint):
            return variable
    return None


def has_changed(variable: Variable) -> str:
    """Name a changed variable, and the cell that puts it back."""
    name = variable.name
    return (
        f"{name} has changed: it is not what the lesson made. If you used that name for something "
        f"of your own, choose another, such as my_{name}. To get the lesson's {name} back, run the "
        f"cells again from the one with this line:\n\n    {variable.made_by}"
    )
