"""What passes between the processes."""
