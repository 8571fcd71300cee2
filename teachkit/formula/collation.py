"""Dictionary order, as R sorts levels in an English locale: apple, Banana, éclair, zebra."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable

# Spaces come first, then punctuation and symbols in this order, then digits, then letters.
_BEFORE_LETTERS = "\t\n\r _-–—,;:!?.'‘’\"“”()[]{}§@*/\\&#%`^°+±÷×<=>|~−≤≥¢$£¥€0123456789"
# Each of those is swapped for a character whose code is its rank, and so is below that of "a".
_RANKS = {ord(sign): rank for rank, sign in enumerate(_BEFORE_LETTERS, start=1)}
# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d"})


def dictionary_key(text: str) -> tuple[str, str, str]:
    """Compare by letters first; accents only break ties, and after them, letter case.

    >>> sorted(["zebra", "Éclair", "Apple", "apple", "10", "9"], key=dictionary_key)
    ['10', '9', 'apple', 'Apple', 'Éclair', 'zebra']
    """
    accented = unicodedata.normalize("NFKD", text).casefold()
    letters = accented
    if not letters.isascii():
        letters = "".join(c for c in letters if not unicodedata.combining(c))
        letters = letters.translate(_PLAIN_LETTERS)
        accented = accented.replace("\u0301", "\u02ff")  # an acute comes before a grave
    return letters.translate(_RANKS), accented, text.swapcase()


def near_twins(words: Iterable[str]) -> list[list[str]]:
    """Group the words that differ only in letter case, spaces or a closing full stop."""
    groups = defaultdict(list)
    for word in words:
        plain = unicodedata.normalize("NFKC", word).casefold()
        groups["".join(plain.split()).rstrip(".")].append(word)
    return [group for group in groups.values() if len(group) > 1]
