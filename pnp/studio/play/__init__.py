"""What the Play view shows: a lobby, a game in progress or a replay."""
