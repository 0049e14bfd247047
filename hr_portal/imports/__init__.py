"""Inviting many hires from a CSV or XLSX file."""
