"""One-colour icons: the bundled ones and a game's own."""
