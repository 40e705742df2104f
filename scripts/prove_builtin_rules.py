#!/usr/bin/env python3
"""Proves every built-in rule. Fails if one is refuted or unknown, or if an integer rule is not proved up to i8."""

import collections
import json
import subprocess
import sys


def main(pleat: str) -> int:
    run = subprocess.run([pleat, "prove", "--json", "--solver=z3"], stdout=subprocess.PIPE, check=False)
    reports = json.loads(run.stdout)["reports"] if run.stdout else []
    faulty = [
        report["name"]
        for report in reports
        if report["verdict"] in ("refuted", "unknown") or "not proved up to i8" in report.get("gaps", [])
    ]
    if faulty:
        subprocess.run([pleat, "prove", "--rule", ",".join(faulty)], check=False)
        print("not right, or not proved up to i8:", ", ".join(faulty))
    counts = collections.Counter(report["verdict"] for report in reports)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return 1 if faulty or run.returncode or not reports else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
