"""Scores the scan cross-check on generated specimens."""
