"""Makes machine code: of the kernels that are written here in plain Python, and of compiled rules."""
