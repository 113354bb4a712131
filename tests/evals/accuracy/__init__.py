"""Measures how often a request ends as it should. docs/accuracy.md has the method."""
