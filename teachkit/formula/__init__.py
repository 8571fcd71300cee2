"""R's formula language: text → tree (`syntax`) → `terms` → values (`evaluate`) → `design`.

A formula is only ever read, never run as Python.
"""
