"""Spreadsheets as items: each format gives a Grid of the text that the designer sees."""
