"""Answers and files on their way out. Nothing is stored: an export is made while it is downloaded."""
