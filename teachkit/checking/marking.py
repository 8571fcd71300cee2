"""Match an answer to the nearest result in its key, and say what can be said if none is near."""

import math

import numpy as np

from teachkit.checking import answers, slips
from teachkit.checking.comparing import aligned, mismatch, paired
from teachkit.checking.exercise import Answer, Attempt, Exercise
from teachkit.checking.numbers import Numbers, largest
from teachkit.checking.result import Result
from teachkit.checking.trials import decode, show
from teachkit.support.errors import listing

VALUE_TOLERANCE = 5e-4
COMPUTED_TOLERANCE = 1e-6  # for models and functions, which nobody copies by hand
ROUNDED_TOO_FAR = "That may be rounded too far. Give at least three significant figures."
NO_SLIP = "That is not the answer, nor a slip that the checker knows."


def mark(exercise: Exercise, answer: Answer) -> Result:
    """Judge an answer that has been read."""
    found = nearest(exercise, answer)
    if found is None:
        mistake, message = _explain(exercise, answer)
        return Result(exercise.name, "wrong", message, mistake, exercise.key)
    if found.accepted:
        return Result(exercise.name, "correct", found.message, None, exercise.key)
    only_by_rounding = distance(exercise, answer, found.answer, rounded=False) == math.inf
    if only_by_rounding and _is_rounded_too_far(answer.parts[0], exercise.right.parts[0]):
        return Result(exercise.name, "wrong", ROUNDED_TOO_FAR, None, exercise.key)
    return Result(exercise.name, "wrong", found.message, found.name, exercise.key)


def _is_rounded_too_far(given: Numbers, wanted: Numbers) -> bool:
    """Say whether the numbers are the right ones, to only one or two significant figures."""
    values = aligned(given, wanted)
    return values is not None and all(
        value in (float(f"{right:.1g}"), float(f"{right:.2g}"))
        for value, right in zip(values.flat, wanted.values.flat, strict=True)
    )


def nearest(exercise: Exercise, answer: Answer) -> Attempt | None:
    """Return the solution or attempt that an answer matches best. A tie goes to the earlier."""
    by_code = [each for each in exercise.attempts if each.uses and answer.has(each.uses)]
    by_result = [each for each in exercise.attempts if not each.uses]
    known = [*by_code, Attempt("", "", exercise.right, accepted=True), *by_result]
    # A computed number that happens to look like a rounded mistake is a coincidence.
    errors = [
        distance(exercise, answer, each.answer, rounded=each.accepted or answer.typed)
        for each in known
    ]
    best = min(errors)
    if best == math.inf:
        return None
    return next(each for each, error in zip(known, errors, strict=True) if error <= best + 1e-9)


def distance(exercise: Exercise, answer: Answer, target: Answer, *, rounded: bool) -> float:
    """Return the largest relative error, or infinity if the two are not the same answer."""
    kind = exercise.form.kind
    if kind in ("choice", "text"):
        return 0 if answer.text == target.text else math.inf
    pairs = list(zip(answer.parts, target.parts, strict=True))
    if kind == "model":
        last = {"coefficients": answers.COEFFICIENTS, "errors": answers.ERRORS}
        pairs = pairs[: last.get(exercise.compare, answers.RESIDUALS) + 1]
    if exercise.compare == "labels" and not all(_has_labels(*pair) for pair in pairs):
        return math.inf
    if kind != "value":
        return max(_computed_mismatch(*pair, exercise.tolerance) for pair in pairs)
    if exercise.tolerance is not None:
        return mismatch(*pairs[0], exercise.tolerance, rounded=False)
    if _is_whole(exercise.right.parts[0]) and _is_whole(target.parts[0]):
        return mismatch(*pairs[0], 0, rounded=False)
    return mismatch(*pairs[0], VALUE_TOLERANCE, rounded=rounded)


def _computed_mismatch(given: Numbers, wanted: Numbers, tolerance: float | None) -> float:
    noisy = wanted._replace(slack=1e-9 * largest(wanted.values))
    return mismatch(given, noisy, tolerance or COMPUTED_TOLERANCE, rounded=False)


def _is_whole(numbers: Numbers) -> bool:
    return bool(np.all(numbers.values == np.round(numbers.values)))


def _has_labels(given: Numbers, wanted: Numbers) -> bool:
    """Say whether the names, where an answer has any, are the ones asked for."""
    return all(
        len(paired(theirs, ours)) == len(ours)
        for theirs, ours in zip(given.labels, wanted.labels, strict=False)
        if theirs and ours and isinstance(theirs[0], str) and isinstance(ours[0], str)
    )


def _explain(exercise: Exercise, answer: Answer) -> tuple[str | None, str]:
    """Return a slip's name and message, or no name and only what is plainly so."""
    match exercise.form.kind:
        case "choice" | "text":
            return None, "That is not the answer."
        case "model":
            return _explain_model(answer, exercise.right)
    if slip := slips.recognise(exercise, answer):
        return slip
    pairs = list(zip(answer.parts, exercise.right.parts, strict=True))
    if exercise.form.kind == "value":
        return _explain_value(*pairs[0], exercise)
    differing = [
        (decode(trial), *pair)
        for trial, pair in zip(exercise.form.trials, pairs, strict=True)
        if _computed_mismatch(*pair, exercise.tolerance) == math.inf
    ]
    if not differing:
        return _wrong_labels(*next(pair for pair in pairs if not _has_labels(*pair)))
    arguments, given, wanted = min(differing, key=lambda each: len(show(each[0], whole=True)))
    lines = [
        f"  {name} = {show(a)}" for name, a in zip(exercise.arguments, arguments, strict=False)
    ]
    return None, "\n".join(
        [
            "Your function gives another result than it should. Try this one by hand:",
            *lines,
            f"Yours gives {show(given.values)}.",
            f"It should give {show(wanted.values)}.",
        ]
    )


def _wrong_labels(given: Numbers, wanted: Numbers) -> tuple[str, str]:
    return "labels", (
        f"The numbers are right, but they are labelled {listing(given.labels[-1])}, where the "
        f"labels should be {listing(wanted.labels[-1])}."
    )


def _explain_value(given: Numbers, wanted: Numbers, exercise: Exercise) -> tuple[str | None, str]:
    values = aligned(given, wanted)
    if values is None:
        return None, wrong_form(given, exercise.form.wanted)
    if (~np.isfinite(values) & np.isfinite(wanted.values)).any():
        return "not_finite", (
            "Your answer holds NaN or infinity. Look for missing values, a division by zero, or "
            "two Series with different row labels."
        )
    if exercise.compare == "labels" and mismatch(given, wanted, 1e-6, rounded=True) < math.inf:
        return _wrong_labels(given, wanted)
    if not _is_whole(wanted):
        if _is_rounded_too_far(given, wanted):
            return None, ROUNDED_TOO_FAR
        if mismatch(given, wanted, 0.02, rounded=True) < math.inf:
            return None, (
                "That is near, but not near enough. If you rounded a number along the way, keep "
                "more of its digits. If not, check the method."
            )
    return None, f"{NO_SLIP} Go through the steps one at a time, and look at what each gives."


def wrong_form(given: Numbers, wanted: str) -> str:
    """Say how an answer's shape differs from the one wanted."""
    if given.values.ndim > 1 and wanted == "a table":
        wanted = "one of another shape"  # the size can be the very thing that is asked about
    problem = f"Your answer gives {given.describe()}, but should give {wanted}."
    if wanted == "one number" and given.values.ndim == 1 and any(given.labels):
        return f"{problem} To pick one out, put its label in square brackets, with text in quotes."
    return problem


def _explain_model(answer: Answer, right: Answer) -> tuple[str | None, str]:
    def differs(part: int) -> bool:
        return _computed_mismatch(answer.parts[part], right.parts[part], None) == math.inf

    if differs(answers.ROWS):
        rows = int(answer.parts[answers.ROWS].values)
        return "other_rows", f"Your model uses {rows} rows, and they are not the ones asked for."
    if differs(answers.RESPONSE):
        return "other_response", "Your model's response, left of the ~, is not the one asked for."
    if differs(answers.FITTED) or differs(answers.RESIDUALS):
        ours, theirs = (each.parts[answers.COEFFICIENTS].values.size for each in (right, answer))
        found = f"Your model has the coefficients {answer.text}"
        if ours == theirs:
            return None, f"{found}, and its fitted values are not those of the one asked for."
        name, word = ("too_few_terms", "more") if theirs < ours else ("too_many_terms", "fewer")
        return name, f"{found}. The one asked for has {word}."
    if differs(answers.COEFFICIENTS):
        return "coding", "Your fitted values are right, but the columns are not coded as asked."
    return "other_errors", "Your estimates are right, but not the kind of standard error."
