"""The kernels that compiled rules call: values, lists, piles and the course of a game."""
