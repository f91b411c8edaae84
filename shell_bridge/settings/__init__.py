"""config.toml: its keys, and how a change to it takes effect."""
