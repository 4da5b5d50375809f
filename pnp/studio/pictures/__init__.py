"""Pictures for the page, drawn on demand."""
