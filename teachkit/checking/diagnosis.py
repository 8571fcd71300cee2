"""Mark an answer that has been read, and say what can be said of a wrong one."""

import numpy as np

from teachkit.checking import answers, closeness, slips
from teachkit.checking.exercise import Answer, Attempt, Exercise
from teachkit.checking.labels import aligned, has_labels
from teachkit.checking.matching import identify, is_same_result
from teachkit.checking.numbers import Numbers
from teachkit.checking.result import Result
from teachkit.checking.trials import decode, show
from teachkit.support.errors import listing

Diagnosis = tuple[str | None, str]  # a mistake's name, if it has one, and what to say

NEAR = 0.02
ROUNDED_TOO_FAR = "That may be rounded too far. Give at least three significant figures."
NOT_NEAR_ENOUGH = (
    "That is near, but not near enough. If you rounded a number along the way, keep more of its "
    "digits. If not, check the method."
)
NO_SLIP = (
    "That is not the answer, nor a slip that the checker knows. Go through the steps one at a "
    "time, and look at what each gives."
)


@np.errstate(all="ignore")
def mark(exercise: Exercise, answer: Answer) -> Result:
    """Return "correct" or "wrong", going by the answer alone."""
    found = identify(exercise, answer)
    if found and found.accepted:
        return Result(exercise.name, "correct", found.message, None, exercise.key)
    mistake, message = _diagnose(exercise, answer, found)
    return Result(exercise.name, "wrong", message, mistake, exercise.key)


def _diagnose(exercise: Exercise, answer: Answer, found: Attempt | None) -> Diagnosis:
    if exercise.form.kind == "value":
        return _of_value(exercise, answer, found)
    if found:
        return found.name, found.message
    if exercise.form.kind == "function":
        return slips.recognise(exercise, answer) or _of_function(exercise, answer)
    if exercise.form.kind == "model":
        return _of_model(answer, exercise.right)
    return None, "That is not the answer."


def _of_value(exercise: Exercise, answer: Answer, found: Attempt | None) -> Diagnosis:
    [given], [wanted] = answer.parts, exercise.right.parts
    too_few_figures = closeness.is_rounded_too_far(given, wanted)
    # -0.07 could be -0.0719 or -0.0704, so it is no evidence of the mistake that gives -0.0704.
    if found and (not too_few_figures or _is_literally(given, found)):
        return found.name, found.message
    if too_few_figures and not closeness.is_near_enough(given, wanted):
        return None, ROUNDED_TOO_FAR
    if slip := slips.recognise(exercise, answer):
        return slip
    values = aligned(given, wanted)
    if values is None:
        return None, wrong_form(given, exercise.form.wanted)
    if (~np.isfinite(values) & np.isfinite(wanted.values)).any():
        return "not_finite", (
            "Your answer holds NaN or infinity. Look for missing values, a division by zero, or "
            "two Series with different row labels."
        )
    if exercise.compare == "labels" and closeness.is_near_enough(given, wanted):
        return _wrong_labels(given, wanted)
    is_count = closeness.is_whole(wanted.values).all()
    if not is_count and closeness.is_within(given, wanted, NEAR):
        return None, NOT_NEAR_ENOUGH
    return None, NO_SLIP


def _is_literally(given: Numbers, mistake: Attempt) -> bool:
    return bool(mistake.uses) or closeness.is_within(given, mistake.answer.parts[0], 0)


def _of_function(exercise: Exercise, answer: Answer) -> Diagnosis:
    """Show the smallest trial on which it differs."""
    pairs = list(zip(answer.parts, exercise.right.parts, strict=True))
    differing = [
        (decode(trial), given, wanted)
        for trial, (given, wanted) in zip(exercise.form.trials, pairs, strict=True)
        if not is_same_result(given, wanted, exercise.tolerance)
    ]
    if not differing:
        return _wrong_labels(*next(pair for pair in pairs if not has_labels(*pair)))
    arguments, given, wanted = min(differing, key=lambda each: len(show(each[0], whole=True)))
    lines = ["Your function gives another result than it should. Try this one by hand:"]
    for name, argument in zip(exercise.arguments, arguments, strict=False):
        lines.append(f"  {name} = {show(argument)}")
    lines += [f"Yours gives {show(given.values)}.", f"It should give {show(wanted.values)}."]
    return None, "\n".join(lines)


def _wrong_labels(given: Numbers, wanted: Numbers) -> Diagnosis:
    return "labels", (
        f"The numbers are right, but they are labelled {listing(given.labels[-1])}, where the "
        f"labels should be {listing(wanted.labels[-1])}."
    )


def wrong_form(given: Numbers, wanted: str) -> str:
    """Say how an answer's shape differs from the one wanted."""
    if given.values.ndim > 1 and wanted == "a table":
        wanted = "one of another shape"  # the size can be the very thing that is asked about
    problem = f"Your answer gives {given.describe()}, but should give {wanted}."
    if wanted == "one number" and given.values.ndim == 1 and any(given.labels):
        return f"{problem} To pick one out, put its label in square brackets, with text in quotes."
    return problem


def _of_model(answer: Answer, right: Answer) -> Diagnosis:
    def differs(part: int) -> bool:
        return not is_same_result(answer.parts[part], right.parts[part])

    if differs(answers.ROWS):
        rows = int(answer.parts[answers.ROWS].values)
        return "other_rows", f"Your model uses {rows} rows, and they are not the ones asked for."
    if differs(answers.RESPONSE):
        return "other_response", "Your model's response, left of the ~, is not the one asked for."
    if differs(answers.FITTED) or differs(answers.RESIDUALS):
        wanted = right.parts[answers.COEFFICIENTS].values.size
        given = answer.parts[answers.COEFFICIENTS].values.size
        found = f"Your model has the coefficients {answer.text}"
        if given < wanted:
            return "too_few_terms", f"{found}. The one asked for has more."
        if given > wanted:
            return "too_many_terms", f"{found}. The one asked for has fewer."
        return None, f"{found}, and its fitted values are not those of the one asked for."
    if differs(answers.COEFFICIENTS):
        return "coding", "Your fitted values are right, but the columns are not coded as asked."
    return "other_errors", "Your estimates are right, but not the kind of standard error."
