"""Mark one recorded answer against the key that fits it, or say why it must be set aside."""

import builtins
import functools
import warnings
from collections.abc import Callable
from dataclasses import replace

from teachkit.checking import code
from teachkit.checking.closeness import agrees_to_figures_given
from teachkit.checking.diagnosis import mark
from teachkit.checking.exercise import Answer, Exercise
from teachkit.checking.fingerprints import Fingerprint, agrees
from teachkit.checking.keys import Key
from teachkit.checking.matching import is_close
from teachkit.checking.result import Result
from teachkit.marking.saved_notebook import SavedCheck
from teachkit.support.errors import InputError, listing

Version = tuple[Key, Exercise]  # a question as one build had it
# What a record that has been edited by hand can raise.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, OverflowError)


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
    except InputError:
        raise
    except DAMAGE as error:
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
    letter_now = _letters_now(then, current)
    if answer.text in letter_now:
        return mark(current, replace(answer, text=letter_now[answer.text]))
    for old, new in letter_now.items():
        if (old == then.right.text) != (new == current.right.text):
            raise SetAside("its option has been reworded, and another is now the right one")
    return mark(then, answer)


def _letters_now(then: Exercise, current: Exercise) -> dict[str, str]:
    """Map the letter that each option had to the one that it has, if it can still be found."""
    old = dict(zip(then.options, then.form.wanted, strict=True))
    new = dict(zip(current.options, current.form.wanted, strict=True))
    letters = {old[text]: new[text] for text in old.keys() & new.keys()}
    gone, added = list(old.keys() - new.keys()), list(new.keys() - old.keys())
    if len(gone) == len(added) == 1:  # one was reworded
        letters[old[gone[0]]] = new[added[0]]
    return letters


def _on_own_data(
    check: SavedCheck, answer: Answer, versions: list[Version], for_student: Callable[[Key], Key]
) -> Result:
    """Use the newest key that was made from the data behind the answer.

    If none was, a right answer is still right, and any other is set aside.
    """
    current = versions[0][1]
    changed: list[str] = []
    right_results = []
    for built, exercise in _able_to_read(check, versions):
        key = for_student(built)
        own = next(each for each in key.exercises if each.name == check.exercise)
        result = mark(own, answer)
        is_up_to_date = _has_current_solution(exercise, current)
        if differing := _differing_inputs(check, key, own):
            changed = changed or differing
            if result and is_up_to_date and _is_beyond_chance(own, answer):
                right_results.append(result)
        elif is_up_to_date:
            return result
        else:
            raise SetAside("the solution has changed, and so have the data or the trials")
    if right_results:
        return right_results[0]
    raise SetAside(f"worked on other data: {listing(changed, most=3, quote=False)} had changed")


def _is_beyond_chance(exercise: Exercise, answer: Answer) -> bool:
    """On other data, a wrong method could land near the right answer, but not on it."""
    return exercise.form.kind != "value" or agrees_to_figures_given(
        answer.parts[0], exercise.right.parts[0]
    )


def _able_to_read(check: SavedCheck, versions: list[Version]) -> list[Version]:
    """Return the versions that ask for the same kind of answer, with the same trials."""
    handed_out = [(key, each) for key, each in versions if each.key == check.key]
    then = handed_out[0][1]
    able = [
        (key, each)
        for key, each in versions
        if _kind_of(each) == _kind_of(then) and each.form.trials == then.form.trials
    ]
    editions = {key.outline.edition for key, _ in handed_out} - {""}
    if check.data or not editions:
        return able
    if check.time and len(editions) > 1:
        raise SetAside("run without the setup cell, so it does not say which data it used")
    # An old record does not describe its data, so go by the edition that was handed out.
    return [(key, each) for key, each in able if key.outline.edition in editions]


def _differing_inputs(check: SavedCheck, key: Key, exercise: Exercise) -> list[str]:
    variables = key.outline.variables_at(exercise.position)
    expected: dict[str, Fingerprint] = {name: each.fingerprint for name, each in variables.items()}
    expected |= key.outline.files
    names = _rests_on(check, exercise) & check.data.keys()
    return [
        name for name in expected if name in names and not agrees(check.data[name], expected[name])
    ]


def _rests_on(check: SavedCheck, exercise: Exercise) -> set[str]:
    """Code that works from the lesson's data alone rests on what it names, as in a check."""
    read = set(names_read(check)) - vars(builtins).keys()
    has_data = any(not isinstance(check.data.get(name, ""), str) for name in read)
    if has_data and read <= check.data.keys():
        return read
    return read | set(exercise.inputs)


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
