"""Mark one recorded answer against the key that fits it, or say why it must be set aside."""

import functools
import warnings
from collections.abc import Callable
from dataclasses import replace

from teachkit.checking import code
from teachkit.checking.diagnosis import mark
from teachkit.checking.exercise import Answer, Exercise
from teachkit.checking.fingerprints import Fingerprint, agrees
from teachkit.checking.keys import Key
from teachkit.checking.matching import is_close
from teachkit.checking.result import Result
from teachkit.marking.saved_notebook import SavedCheck
from teachkit.support.errors import listing

Version = tuple[Key, Exercise]  # a question as one build had it


class SetAside(Exception):
    """An answer cannot be judged. The message is the reason."""


def verdict_on(check: SavedCheck, keys: list[Key], for_student: Callable[[Key], Key]) -> Result:
    """Return "correct" or "wrong". `keys` are the lesson's, the newest first."""
    versions = [
        (key, each) for key in keys for each in key.exercises if each.name == check.exercise
    ]
    handed_out = [(key, each) for key, each in versions if each.key == check.key]
    _require_record(check, handed_out)
    if check.status == "wrong":  # an error, or the wrong form: the student was told at the time
        _require_cells_run(check, handed_out[0])
        return Result(check.exercise, "wrong", check.message, check.mistake)
    current = versions[0][1]
    if _kind_of(handed_out[0][1]) != _kind_of(current):
        raise SetAside("the question now asks for another kind of answer")
    try:
        answer = Answer.from_json(check.answer or {})
        with warnings.catch_warnings(action="ignore"):
            if current.form.kind == "choice":
                return _of_choice(answer, handed_out, current)
            return _on_own_data(check, answer, versions, for_student)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise SetAside("its record is damaged") from error


def _require_record(check: SavedCheck, handed_out: list[Version]) -> None:
    if check.problem:
        raise SetAside(check.problem)
    if not any(key.homework for key, _ in handed_out):
        raise SetAside("done in a copy that came with the solutions")
    if check.status == "not checked":
        raise SetAside(f"its check said: {check.message.partition('. ')[0]}")
    if check.status == "correct":  # no check of homework says so
        raise SetAside("its record has been edited")


def _require_cells_run(check: SavedCheck, version: Version) -> None:
    key, exercise = version
    defined = key.outline.variables_at(exercise.position).keys()
    missing = (names_read(check) & defined) - check.data.keys()
    if check.data and missing:
        raise SetAside(f"run before the cell that makes {min(missing)}")


def _kind_of(exercise: Exercise) -> tuple[str, str]:
    form = exercise.form
    return form.kind, "" if form.kind == "choice" else form.wanted


def names_read(check: SavedCheck) -> frozenset[str]:
    """Return what the code that leads to an answer takes from other cells."""
    return _names_read(check.code, check.exercise)


@functools.lru_cache(maxsize=4096)
def _names_read(cell: str, exercise: str) -> frozenset[str]:
    found = code.checked_in(code.statements(cell), exercise)
    return frozenset(code.read_from_above(code.leading_to(*found)) if found else ())


def _of_choice(answer: Answer, handed_out: list[Version], current: Exercise) -> Result:
    """Follow the chosen option by its text, wherever it now stands."""
    then = next((each for _, each in handed_out if each.options), handed_out[0][1])
    if then.key == current.key:
        return mark(current, answer)
    if not (then.options and current.options):
        return mark(then, answer)
    letter_then = dict(zip(then.options, then.form.wanted, strict=True))
    letter_now = dict(zip(current.options, current.form.wanted, strict=True))
    gone = [text for text in letter_then if text not in letter_now]
    new = [text for text in letter_now if text not in letter_then]
    if len(gone) == len(new) == 1:  # one was reworded
        letter_now[gone[0]] = letter_now[new[0]]
    chosen = then.options[then.form.wanted.index(answer.text)]
    if chosen in letter_now:
        return mark(current, replace(answer, text=letter_now[chosen]))
    for text in letter_then.keys() & letter_now.keys():
        if (letter_then[text] == then.right.text) != (letter_now[text] == current.right.text):
            raise SetAside("its option has been reworded, and another is now the right one")
    return mark(then, answer)


def _on_own_data(
    check: SavedCheck, answer: Answer, versions: list[Version], for_student: Callable[[Key], Key]
) -> Result:
    """Use the newest key that was made from the data, and the trials, behind the answer."""
    current = versions[0][1]
    then = next(each for _, each in versions if each.key == check.key)
    editions = {key.outline.edition for key, each in versions if each.key == check.key}
    other_data: list[str] = []
    right_on_some = None
    for built, exercise in versions:
        if _kind_of(exercise) != _kind_of(then) or exercise.form.trials != then.form.trials:
            continue
        if not check.data and "" not in editions and built.outline.edition not in editions:
            continue  # an old record does not describe its data, so go by what was handed out
        key = for_student(built)
        own = next(each for each in key.exercises if each.name == check.exercise)
        differing = _differing_inputs(check, key, own)
        is_current = _has_current_solution(exercise, current)
        if not differing and not is_current:
            raise SetAside("the solution has changed, and so have the data or the trials")
        result = mark(own, answer)
        if not differing:
            return result
        other_data = other_data or differing
        right_on_some = right_on_some or (result if result and is_current else None)
    if right_on_some:
        return right_on_some
    raise SetAside(f"worked on other data: {listing(other_data, most=3, quote=False)} had changed")


def _differing_inputs(check: SavedCheck, key: Key, exercise: Exercise) -> list[str]:
    variables = key.outline.variables_at(exercise.position)
    expected: dict[str, Fingerprint] = {name: each.fingerprint for name, each in variables.items()}
    expected |= key.outline.files
    names = {*exercise.inputs, *names_read(check)} & check.data.keys()
    return [
        name for name in expected if name in names and not agrees(check.data[name], expected[name])
    ]


def _has_current_solution(earlier: Exercise, current: Exercise) -> bool:
    """Say whether nothing has been corrected since an earlier key."""
    if earlier is current:
        return True
    if earlier.solution and current.solution:
        return code.is_same(earlier.solution, current.solution)
    # A key of version 1 has only the solution's results.
    if earlier.form.trials != current.form.trials:
        return True
    return is_close(current, earlier.right, current.right)
