"""Breaks a running installation while callers write to it. Exits with 1 if anything was lost or left unclear."""

import argparse
import sys

from benchmarks.faults.drill import Drill, Report
from benchmarks.faults.site import running
from benchmarks.faults.writers import Reply

DATABASES = ("sqlite", "postgresql")


def print_report(database: str, report: Report) -> None:
    print(f"\n| {database} | {' | '.join(Reply)} | longest recovery |\n|---|{'--:|' * (len(Reply) + 1)}")
    for fault, replies in report.replies.items():
        cells = " | ".join(str(replies[reply]) for reply in Reply)
        print(f"| {fault} | {cells} | {report.longest_recovery[fault]:.1f} s |")
    print("", *(f"{name}: {number}" for name, number in report.counts.items()), *report.failures, sep="\n", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--database", choices=DATABASES, help="both, unless given")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1, help="chooses the moments of the kills")
    options = parser.parse_args()
    failed = False
    for database in [options.database] if options.database else DATABASES:
        with running(database) as site:
            report = Drill(site).run(options.kills, options.seed)
        print_report(database, report)
        failed |= bool(report.failures)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
