"""What running Staffroom in production takes: probes, metrics, logs and backups."""
