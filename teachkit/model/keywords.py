"""Answer an option that `lm` and `ols` lack, as brought from R or statsmodels, with what to do."""

import functools
import inspect
from collections.abc import Callable

from teachkit.support.errors import Arguments, InputTypeError, Result, did_you_mean, listing

_ROBUST = 'For robust standard errors, give tk.lm the option se="HC3" (or "HC0", "HC1" or "HC2").'
_MISSING = "tk.lm always drops the rows that lack a value it needs, and its notes say how many."
_INSTEAD = {
    **dict.fromkeys(["cov_type", "vcov", "robust", "se_type", "se"], _ROBUST),
    **dict.fromkeys(["na_action", "missing"], _MISSING),
    "subset": 'Select the rows first, as in data[data["x"] > 0].',
    "offset": "Subtract it from the response instead, as in I(y - z) ~ x.",
    "weights": "For a weighted fit, give tk.lm the option weights=.",
}


def explain_unknown_keywords(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Replace Python's bare TypeError for an unknown keyword with advice."""
    known = list(inspect.signature(function).parameters)

    @functools.wraps(function)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        for keyword in kwargs:
            if keyword not in known:
                advice = _INSTEAD.get(keyword) or (
                    f"It takes {listing(known, quote=False)}.{did_you_mean(keyword, known)}"
                )
                raise InputTypeError(f"tk.{function.__name__} has no option {keyword}=.\n{advice}")
        return function(*args, **kwargs)

    return checked
