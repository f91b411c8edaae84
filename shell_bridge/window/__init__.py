"""The window process: draws the state it is sent and reports what the user did."""
