"""Installs the plugin into DeepSeek Harness."""
