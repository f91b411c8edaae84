"""What every other package may use: errors, paths, files and signals."""
