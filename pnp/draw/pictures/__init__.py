"""A designer's pictures: read, checked, reduced and placed. Start at `library`."""
