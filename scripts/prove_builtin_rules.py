#!/usr/bin/env python3
"""Proves every built-in rule, and prints the counts of the verdicts. Fails if a rule is refuted or unknown.

A rule that is only tested does not fail, since that can depend on the machine's speed. Each is listed with its reason.
Arguments after the program go to `pleat prove`.
"""

import collections
import json
import subprocess
import sys


def main(pleat: str, flags: list[str]) -> int:
    run = subprocess.run([pleat, "prove", "--json", "--solver=z3", *flags], stdout=subprocess.PIPE, check=False)
    reports = json.loads(run.stdout)["reports"] if run.stdout else []
    for report in reports:
        if report["verdict"] == "tested":
            print(f"{report['name']}: tested: {report['note']}")
    faulty = [report["name"] for report in reports if report["verdict"] in ("refuted", "unknown")]
    if faulty:
        sys.stdout.flush()
        subprocess.run([pleat, "prove", "--rule", ",".join(faulty)], check=False)
        print("refuted or unknown:", ", ".join(faulty))
    counts = collections.Counter(report["verdict"] for report in reports)
    at_every_width = sum("every width" in report.get("proved_at", []) for report in reports)
    print(f"{len(reports)} rules:", ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    print(f"{at_every_width} are proved at every width, by normal form")
    return 1 if faulty or run.returncode or not reports else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
