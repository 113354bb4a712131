"""Sends robots off, with a person's approval, and follows what they report."""
