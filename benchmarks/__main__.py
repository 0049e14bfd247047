"""Measures Baodao against its targets, on loopback and in temporary folders. Takes about an hour."""

import argparse
from importlib import import_module

from benchmarks.report import print_table

SECTIONS = {
    "calls": "benchmarks.load.calls",
    "mcp": "benchmarks.load.mcp",
    "processes": "benchmarks.load.processes",
    "streams": "benchmarks.load.streams",
    "pages": "benchmarks.load.pages",
    "uploads": "benchmarks.load.uploads",
    "files": "benchmarks.load.files",
    "desk": "benchmarks.desk",
    "forms": "benchmarks.forms",
    "enrolment": "benchmarks.enrolment",
    "sheets": "benchmarks.sheets",
    "season": "benchmarks.season",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=SECTIONS, help="this section alone; repeat it for more")
    sections = parser.parse_args().only or SECTIONS
    print_table(row for section in sections for row in import_module(SECTIONS[section]).rows())


if __name__ == "__main__":
    main()
