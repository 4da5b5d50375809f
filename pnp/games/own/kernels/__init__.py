"""The bots that play any rules file, as kernels. `w` is a workspace, and `s` a world."""
