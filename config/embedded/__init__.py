"""PostgreSQL and Valkey, installed and run for an installation that brings none of its own."""
