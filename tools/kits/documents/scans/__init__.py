"""Reads scans and PDFs: from bytes to phrases on a page, and from phrases to fields."""
