"""Signed webhooks that come in, and start routines."""
