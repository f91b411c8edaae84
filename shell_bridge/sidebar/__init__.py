"""Sessions, tabs, prompts and grants, as state machines with no I/O."""
