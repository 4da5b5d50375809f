"""Changes a spec: for one run, or in the designer's own files."""
