"""Read a table of your own, as people really save them: the right table, or a refusal."""

from teachkit.tables.reading import read_table

__all__ = ["read_table"]
