"""The pages that are read, not cut: the first page and the rulebook."""
