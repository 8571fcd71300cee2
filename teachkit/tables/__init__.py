"""Read a table of your own, as people really save them.

`files` opens the file, `layout` finds the header, `grid` has pandas parse the rows under it,
`interpreter` settles what each `column` holds (`cells` knows the spellings) and `totals` looks
for rows that are not observations.
"""

from teachkit.tables.reading import read_table

__all__ = ["read_table"]
