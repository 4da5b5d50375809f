"""What a spec can say: its sections and values, as frozen objects. Start at `game`."""
