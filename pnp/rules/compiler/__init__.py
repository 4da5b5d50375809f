"""Checks a rules file and translates it to LLVM's language, as text. It imports neither LLVM nor numba."""
