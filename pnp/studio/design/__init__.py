"""What the Design and Layouts views show."""
