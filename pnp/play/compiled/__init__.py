"""All that knows numba: the kernels that a family supplies, their binding and their cache."""
