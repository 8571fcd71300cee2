"""Find which of the results in a key an answer is: the solution's, another method's or none."""

from teachkit.checking import answers, closeness, slips
from teachkit.checking.exercise import Answer, Attempt, Exercise
from teachkit.checking.labels import has_labels
from teachkit.checking.numbers import Numbers, largest


def identify(exercise: Exercise, answer: Answer) -> Attempt | None:
    """Return the method behind an answer. The solution is an Attempt too, with no name."""
    candidates = _candidates(exercise, answer)
    close = [each for each in candidates if is_close(exercise, answer, each.answer)]
    if exercise.form.kind == "value":
        return _best_for_value(exercise, answer, close)
    return close[0] if close else None


def _candidates(exercise: Exercise, answer: Answer) -> list[Attempt]:
    """Return what an answer could be. A method that shows in the student's code comes first."""
    by_code = [each for each in exercise.attempts if each.uses and answer.has(each.uses)]
    by_result = [each for each in exercise.attempts if not each.uses]
    return [*by_code, Attempt("", "", exercise.right, accepted=True), *by_result]


def _best_for_value(exercise: Exercise, answer: Answer, close: list[Attempt]) -> Attempt | None:
    """An exact match comes before a close one, so that no known mistake passes by being near."""
    [given] = answer.parts
    if exact := _exact_matches(given, close):
        return _first_or_nearest(given, exact)
    is_computed = not closeness.is_rounded(given.values).all()
    if is_computed and slips.of_arithmetic(exercise, answer):
        return None  # exactly a general slip, which the diagnosis names
    return _first_or_nearest(given, [each for each in close if _explains(each, given)])


def _exact_matches(given: Numbers, close: list[Attempt]) -> list[Attempt]:
    """Of several that fit, prefer those with all the numbers given, and with them unrounded."""
    exact = [each for each in close if closeness.agrees_to_figures_given(given, _result(each))]
    same_size = [each for each in exact if _result(each).values.size == given.values.size]
    equal = [each for each in same_size if closeness.is_within(given, _result(each), 0)]
    return equal or same_size or exact


def _explains(attempt: Attempt, given: Numbers) -> bool:
    """A right method need only be close. A mistake is not named on so little."""
    if attempt.accepted or attempt.uses:
        return True
    return closeness.could_come_from(given, _result(attempt))


def _first_or_nearest(given: Numbers, attempts: list[Attempt]) -> Attempt | None:
    """Return a method that shows in the code, or the solution, or else the nearest other."""
    if not attempts:
        return None
    first = attempts[0]
    if first.uses or first.is_solution:
        return first
    return min(attempts, key=lambda each: closeness.relative_error(given, _result(each)))


def _result(attempt: Attempt) -> Numbers:
    return attempt.answer.parts[0]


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
    return closeness.is_near_enough(*pairs[0])


def is_same_result(given: Numbers, wanted: Numbers, tolerance: float | None = None) -> bool:
    """Compare what a model or a function has computed, which nobody rounds by hand."""
    tiny = abs(wanted.values) < closeness.NOISE * largest(wanted.values)
    without_noise = wanted._replace(values=wanted.values * ~tiny)
    return closeness.is_within(given, without_noise, tolerance or closeness.ARITHMETIC_ERROR)
