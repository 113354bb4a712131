"""Tells outside systems and chat channels what the audit log has recorded."""
