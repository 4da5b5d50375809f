"""Files for cutters and lasers."""
