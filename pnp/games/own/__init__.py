"""The family that plays a designer's own rules file."""
