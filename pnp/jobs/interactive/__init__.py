"""The jobs that stay open and answer a person: what the studio calls. Their results are plain JSON."""
