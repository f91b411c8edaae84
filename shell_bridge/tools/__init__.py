"""The five tools, defined once."""
