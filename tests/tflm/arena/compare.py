"""Measures the arena of any models on each target, and holds `preflite memory` to it."""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from machines import Machine


def compare(preflite: Path, machine: Machine, models: list[Path]) -> bool:
    target = machine.image.name
    counts = {"exact": 0, "above, and told": 0, "wrong": 0, "not run": 0}
    for model, numbers in zip(models, machine.measure([[model] for model in models])):
        if numbers is None:
            counts["not run"] += 1
            continue
        told = json.loads(
            subprocess.check_output([preflite, "memory", model, "--target", target, "--json"])
        )
        excess = told["arena_bytes"] - numbers[0]
        is_told = excess > 0 and told["arena"]["accuracy"] != "exact"
        result = "exact" if excess == 0 else "above, and told" if is_told else "wrong"
        counts[result] += 1
        if result == "wrong":
            print(f"{model} on {target}: {told['arena_bytes']}, not {numbers[0]}")
    print(f"{target}: {counts}", flush=True)
    return counts["wrong"] == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preflite", type=Path)
    parser.add_argument("images", type=Path, help="a folder of measure.cc, built for each target")
    parser.add_argument("models", type=Path, nargs="+")
    options = parser.parse_args()
    machines = [Machine(image) for image in sorted(options.images.iterdir())]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        agreed = list(
            pool.map(lambda machine: compare(options.preflite, machine, options.models), machines)
        )
    sys.exit(0 if all(agreed) else 1)


if __name__ == "__main__":
    main()
