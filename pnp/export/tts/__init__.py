"""A saved object for Tabletop Simulator."""
