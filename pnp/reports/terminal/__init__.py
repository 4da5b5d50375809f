"""Each result as the lines that its command prints."""
