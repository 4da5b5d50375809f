"""PDF: reportlab assembles the file; the page contents, fonts and images are encoded here."""
