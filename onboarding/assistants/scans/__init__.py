"""Looks for typed values on scans. Only `reader` needs the `ocr` extra, and only `checks` knows of cases."""
