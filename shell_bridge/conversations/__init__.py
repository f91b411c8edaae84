"""Side conversations and the side workspace for DSH."""
