"""Reads YAML and spreadsheets into a frozen Game whose values know their file and line."""
