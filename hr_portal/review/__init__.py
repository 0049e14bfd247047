"""Turns a case into what HR reads. Nothing here writes."""
