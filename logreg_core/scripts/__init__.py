"""Writes code that reproduces a fit."""
