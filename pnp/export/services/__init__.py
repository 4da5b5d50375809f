"""Images to upload to a print service."""
