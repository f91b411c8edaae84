"""Edits and deletes DSH history, and configures its models."""
