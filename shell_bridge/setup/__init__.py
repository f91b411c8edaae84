"""Fitting Shell Bridge into a machine: checking it, and telling other programs where it is."""
