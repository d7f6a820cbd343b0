"""Reads a table in three steps: bytes into a `grid`, then its `layout`, then its `cells`."""
