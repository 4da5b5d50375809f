"""Pictures of play, made with the printed art: the board, what lies on it, and single pieces."""
