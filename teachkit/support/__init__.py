"""Errors, input checks, limits and exact arithmetic: what a student need never open."""
