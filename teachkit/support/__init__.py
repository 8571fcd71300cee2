"""Refusing what cannot be used: the errors, the input checks and the limits."""
