"""A verdict as one self-contained web page."""
