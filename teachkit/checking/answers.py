"""Reduce whatever a student hands in to an Answer, by the kind of exercise."""

import re
from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking.exercise import Answer, Form
from teachkit.checking.functions import run_trials
from teachkit.checking.numbers import Numbers, Unreadable, as_numbers, is_model
from teachkit.model.fit import Fit
from teachkit.support.errors import listing
from teachkit.support.student_function import Unfinished, is_blank

# The parts of a model's Answer.
ROWS, RESPONSE, FITTED, RESIDUALS, COEFFICIENTS, ERRORS = range(6)


def read(answer: Any, form: Form) -> Answer:
    """Read an answer, or raise Unfinished, Unreadable or NotReady."""
    if is_blank(answer):
        raise Unfinished
    if answer is None:
        raise Unreadable(
            "is None, which is what print(...) gives back, and a function with no return. "
            "Assign the value itself.",
            "no_return",
        )
    try:
        match form.kind:
            case "choice":
                return Answer(text=_letter(answer, form.wanted))
            case "text":
                return Answer(text=_text(answer))
            case "model":
                return _model(answer)
            case "value":
                return Answer([as_numbers(answer)])
    except Unreadable:
        raise
    except Exception:  # an object of the student's own can fail in any way
        raise Unreadable(
            f"cannot be read: its type is {type(answer).__name__}. If it is a list, every entry "
            "must be a number and every row the same length."
        ) from None
    if not callable(answer):
        raise Unreadable("should be given by its name alone, with no brackets after it.")
    return Answer(run_trials(answer, form))


def _letter(answer: Any, letters: str) -> str:
    if isinstance(answer, list | tuple) and len(answer) == 1:
        answer = answer[0]
    letter = re.sub(r"[\s().*]", "", answer).lower() if isinstance(answer, str) else ""
    if letter not in list(letters):
        raise Unreadable(f"must be one letter in quotes, out of {listing(letters)}.")
    return letter


def is_text(answer: Any) -> bool:
    """Say whether an answer is a word, True or False, or several words."""
    if isinstance(answer, list | tuple | set | pd.Index | pd.Series | np.ndarray):
        words = np.array(list(answer) if isinstance(answer, set) else answer, object).ravel()
        return len(words) > 0 and all(isinstance(word, str) for word in words)
    return isinstance(answer, str | bool | np.bool_)


def _text(answer: Any) -> str:
    if not is_text(answer):
        raise Unreadable("should be text in quotes, a list of such texts, or True or False.")
    words = np.array(sorted(answer) if isinstance(answer, set) else answer, object).ravel()
    return ", ".join(" ".join(str(word).casefold().split()) for word in words)


def _model(fit: Any) -> Answer:
    if isinstance(fit, Fit):
        found = fit.fitted, fit.residuals, fit.coef, fit.coef_table["std_error"]
    elif is_model(fit) and hasattr(fit, "fittedvalues"):  # statsmodels
        found = fit.fittedvalues, fit.resid, fit.params, fit.bse
    else:
        raise Unreadable(
            "is not a fitted model. Give the model itself, as tk.lm(...) returns it, "
            "without .summary() or .coef. One from statsmodels needs its .fit().",
            "not_a_model",
        )
    fitted, residuals, coef, errors = (np.array(each, dtype=float) for each in found)
    parts = [len(fitted), *map(_spread, [fitted + residuals, fitted, residuals])]
    parts += [np.sort(each[np.isfinite(each)]) for each in (coef, errors)]
    names = listing(pd.Series(found[2]).index)
    return Answer(list(map(_unlabelled, parts)), text=names)


def _spread(values: Any) -> list[float]:
    """Return a few numbers that identify a column, whatever the order of its rows."""
    return [values.std(), *np.quantile(values, np.linspace(0, 1, 8))]


def _unlabelled(values: Any) -> Numbers:
    return as_numbers(np.asarray(values))
