"""sidebar_reveal: puts a result in front of the user."""
