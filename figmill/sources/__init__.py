"""Where PDFs come from."""
