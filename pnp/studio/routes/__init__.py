"""The HTTP requests. Each only calls the rest of the studio."""
