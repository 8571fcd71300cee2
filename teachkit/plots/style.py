"""What every figure shares: colours that colour-blind readers can tell apart, and safe text."""

# From Okabe and Ito's palette.
BLUE = "#0072B2"
GREEN = "#009E73"
VERMILION = "#D55E00"
PURPLE = "#CC79A7"
GREY = "#666666"


def plain(text: object) -> str:
    r"""Return text for a matplotlib label, where $...$ would otherwise be read as mathematics.

    >>> print(plain("$ per $100"))
    \$ per \$100
    """
    return str(text).replace("$", r"\$")
