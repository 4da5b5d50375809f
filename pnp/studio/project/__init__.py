"""The games that the studio has open: their files, unsaved changes and news for the page."""
