"""Sizes past which teachkit refuses at once, rather than hang or run out of memory."""

MAX_FORMULA_LENGTH = 100_000  # characters
MAX_NESTING = 100  # brackets, functions and operators inside one another
MAX_TERMS = 5_000
MAX_EXPANSION_STEPS = 1_000_000  # terms made while expanding a formula, counting repeats
MAX_POLY_DEGREE = 50
MAX_LEVELS = 20_000  # of a factor, before incomplete rows are dropped
MAX_COLUMNS = 5_000
MAX_CELLS = 250_000_000  # rows times columns of a design matrix: 2 GB
MAX_HISTORY_CELLS = 50_000_000  # iterations times columns of a descent's history: 400 MB
