"""Standard errors that hold when the spread of the errors varies (MacKinnon and White, 1985).

The covariance is the sandwich (XᵀX)⁻¹ XᵀΩX (XᵀX)⁻¹, with a squared residual for each row in Ω.
"""

import numpy as np
import pandas as pd

from teachkit.least_squares import qr_triangle
from teachkit.model.hat import leverage_and_complement
from teachkit.model.qr import QR
from teachkit.model.solution import Solution
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, listing

# A residual is smaller than its error. Each kind divides its square by this power of 1 - leverage.
POWERS = {"HC0": 0, "HC1": 0, "HC2": 1, "HC3": 2}


def checked_kind(se: object) -> str | None:
    """Return "HC0" to "HC3", in any letter case, or None."""
    if se is None:
        return None
    if str(se).upper() not in POWERS:
        raise InputError(
            f"se must be one of {listing(POWERS)}, not {se!r}. 'HC3' is the usual choice.\n"
            "Leave it out for ordinary standard errors."
        )
    return str(se).upper()


def require_residuals(kind: str, X: Floats, qr: QR, rows: pd.Index) -> None:
    """Refuse rows whose residual is 0 whatever their error, which would pass for precision."""
    _, one_minus_h = leverage_and_complement(X, qr)
    exact = rows[np.isnan(one_minus_h)]
    if len(exact) > 0:
        raise InputError(
            f"{kind} standard errors need every row's residual, but the model fits some exactly "
            f"(leverage 1), labelled {listing(exact, most=5, quote=False)}.\nA level with one row "
            "does this. Merge such levels or leave out those rows, or leave out se."
        )


def covariance_root(kind: str, X: Floats, solution: Solution) -> Floats:
    """Return a matrix that, times its transpose, is the sandwich."""
    n, root = len(X), solution.qr.covariance_root
    _, one_minus_h = leverage_and_complement(X, solution.qr)
    errors = solution.residuals / one_minus_h ** (POWERS[kind] / 2)
    if kind == "HC1":
        errors = errors * np.sqrt(n / (n - root.shape[1]))
    # With Q = X @ root, the sandwich is root QᵀΩQ rootᵀ, and QᵀΩQ = RᵀR for the R of √Ω Q.
    scaled_Q = X @ root * errors[:, None]
    R = qr_triangle(scaled_Q, errors)[:-1, :-1]  # its y plays no part
    return root @ R.T
