"""R's formula language. Start reading at `design.build`, which takes these steps:

1. `tokens` and `syntax` read the text into a tree.
2. `terms` expands the right side: a*b becomes a, b and a:b.
3. `evaluate` and `functions` work out each variable, from the `columns` of the `table`.
4. `frame` drops the incomplete rows.
5. `matrix` gives each term its columns of X.

A formula is only ever read, never run as Python.
"""
