"""Reads tables: `grid` splits cells, `layout` finds rows, `cells` types them."""
