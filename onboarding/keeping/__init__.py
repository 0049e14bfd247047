"""Keeping the data: backups, key rotation, verification, and erasure when its time is over."""
