"""Playbooks: plans with typed slots, written in YAML for work that recurs."""
