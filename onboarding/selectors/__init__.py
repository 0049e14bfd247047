"""Reads, one module a subject. Nothing here writes."""
