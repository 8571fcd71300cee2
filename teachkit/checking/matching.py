"""Find which of the results in a key an answer is: the solution's, another method's or none."""

from teachkit.checking import answers, closeness, slips
from teachkit.checking.exercise import Answer, Attempt, Exercise
from teachkit.checking.labels import has_labels
from teachkit.checking.numbers import Numbers, largest


def identify(exercise: Exercise, answer: Answer) -> Attempt | None:
    """Return the method behind an answer. The solution is the Attempt with no name.

    An exact match comes before a close one, so that a known mistake cannot pass by being near.
    """
    by_code = [each for each in exercise.attempts if each.uses and answer.has(each.uses)]
    by_result = [each for each in exercise.attempts if not each.uses]
    solution = Attempt("", "", exercise.right, accepted=True)
    known = [*by_code, solution, *by_result]
    if exercise.form.kind != "value":
        return next((each for each in known if is_close(exercise, answer, each.answer)), None)

    [given] = answer.parts
    close = [
        each
        for each in known
        if is_close(exercise, answer, each.answer)
        if each.accepted or each.uses or closeness.could_come_from(given, each.answer.parts[0])
    ]
    exact = [each for each in close if closeness.is_exactly(given, each.answer.parts[0])]
    is_computed = not closeness.is_rounded(given.values).all()
    if not exact and is_computed and slips.of_arithmetic(exercise, answer):
        return None
    # Of several that fit, prefer those that have all the numbers given, and have them unrounded.
    whole = [each for each in exact if each.answer.parts[0].values.size == given.values.size]
    equal = [each for each in whole if closeness.is_within(given, each.answer.parts[0], 0)]
    best = equal or whole or exact or close
    for each in best:
        if each is solution or each.uses:
            return each
    return min(
        best, key=lambda each: closeness.relative_error(given, each.answer.parts[0]), default=None
    )


def is_close(exercise: Exercise, answer: Answer, target: Answer) -> bool:
    """Say whether an answer counts as the same as one of the key's."""
    kind = exercise.form.kind
    if kind in ("choice", "text"):
        return answer.text == target.text
    pairs = list(zip(answer.parts, target.parts, strict=True))
    if kind == "model":
        last = {"coefficients": answers.COEFFICIENTS, "errors": answers.ERRORS}
        pairs = pairs[: last.get(exercise.compare, answers.RESIDUALS) + 1]
    if exercise.compare == "labels" and not all(has_labels(*pair) for pair in pairs):
        return False
    if kind != "value":
        return all(is_same_result(*pair, exercise.tolerance) for pair in pairs)
    if exercise.tolerance is not None:
        return closeness.is_within(*pairs[0], exercise.tolerance)
    return closeness.is_close(*pairs[0])


def is_same_result(given: Numbers, wanted: Numbers, tolerance: float | None = None) -> bool:
    """Compare what a model or a function has computed, which nobody rounds by hand."""
    tiny = abs(wanted.values) < closeness.NOISE * largest(wanted.values)
    without_noise = wanted._replace(values=wanted.values * ~tiny)
    return closeness.is_within(given, without_noise, tolerance or closeness.ARITHMETIC_ERROR)
