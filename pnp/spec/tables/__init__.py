"""Spreadsheets as items: each format gives a CellGrid of the text that the designer sees."""
