"""Carries the sidebar's state out in the window, and the user's actions back."""
