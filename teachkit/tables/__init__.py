"""Read a table of your own, as people really save them: the right table, or a refusal.

`files` opens the file as `delimited` text or a `workbook`, and `layout` finds its header and rows.
Each column is judged on the shapes of all its `cells`: `decimals` settles the decimal mark, `dates`
the order of a date and `kinds` the rest. `summaries` finds rows that are not observations.
"""

from teachkit.tables.reading import read_table

__all__ = ["read_table"]
