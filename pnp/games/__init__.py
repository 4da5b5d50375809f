"""One package for each family of rules. Nothing outside this package names a family."""
