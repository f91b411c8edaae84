"""Drives one web page through the DevTools protocol."""
