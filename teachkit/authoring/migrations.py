"""Passages of an earlier release's lessons, which instructors' copies of the sources still have."""

# In 0.2.0, `optimisers` opened at the end of its race.
PASSAGES = {
    'race = tk.explore.optimisers()\nassert "With momentum it has been within"': (
        'race = tk.explore.optimisers()\nrace.set(**race.presets["The race"])\n'
        'assert "With momentum it has been within"'
    ),
    "Only momentum gets there in the opening race,": "Only momentum gets there in **The race**,",
}


def migrated(text: str) -> str:
    """Return a cell's text as it must read for today's package."""
    for old, new in PASSAGES.items():
        text = text.replace(old, new)
    return text
