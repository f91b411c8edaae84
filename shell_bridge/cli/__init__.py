"""The `shell-bridge` command."""
