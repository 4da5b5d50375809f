"""How a Drawing takes ink: in grey, in little of it, and whether its words can be read."""
