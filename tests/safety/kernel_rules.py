"""Shows that the host tests fail when any one rule is taken out of a kernel's entry.

The tests are built once, against a copy of the entries in which every rule has a switch.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TFLM = "include/preflite/detail/tflm"
# None of these reads a file from outside the repository.
TESTS = ["recordings", "kernel_library", "arena_recordings", "arena_size"]
SWITCH = """#include <cstdlib>
inline const int removed_rule = std::atoi(std::getenv("REMOVED_RULE"));
"""
NO_RULE = -1


def entries_in(root: Path) -> list[Path]:
    return sorted([*(root / TFLM).glob("kernels/*.hpp"), *(root / TFLM).glob("libraries/*.hpp")])


def statements_in(paths: list[Path]) -> str:
    names = (re.findall(r"constexpr void (\w+)\(", path.read_text()) for path in paths)
    return "|".join(name for some in names for name in some)


def rule_pattern() -> re.Pattern[str]:
    """Matches the start of each statement to NodeCheck or NodeMemory, or to a helper for one."""
    listeners = [ROOT / TFLM / "node_check.hpp", ROOT / TFLM / "arena/node_memory.hpp"]
    verbs = statements_in([*listeners, *(ROOT / TFLM).glob("rules/*.hpp")])
    helpers = statements_in(entries_in(ROOT))
    to_verb = rf"\b(?:kernel|memory)\.(?!prepares_nothing)(?:{verbs})\("
    return re.compile(rf"{to_verb}|\b(?:{helpers})\((?:kernel|memory)[,)]")


def add_switches(work: Path) -> list[str]:
    """Copies the headers to `work`, and returns each rule's place, in the order of its number."""
    shutil.copytree(ROOT / "include", work / "include")
    pattern = rule_pattern()
    places: list[str] = []
    for path in entries_in(work):
        lines = path.read_text().splitlines()
        for index, line in enumerate(lines):
            if rule := pattern.search(line.split("//")[0]):
                switch = f"removed_rule == {len(places)} ? void() : "
                lines[index] = line[: rule.start()] + switch + line[rule.start() :]
                places.append(f"{path.name}:{index + 1}: {line.strip()}")
        path.write_text("\n".join(lines) + "\n")
    return places


def build_tests(work: Path, pool: ThreadPoolExecutor) -> Path:
    (work / "switch.h").write_text(SWITCH)
    flags = ["-std=c++17", "-O1", "-w", "-include", f"{work}/switch.h", f'-DSOURCE_DIR="{ROOT}"']
    flags += [f"-I{work}/include", f"-I{ROOT}/tests", f"-I{ROOT}/examples/stand_in"]

    def compile_one(source: str) -> Path:
        compiled = work / f"{Path(source).stem}.o"
        subprocess.run(["g++", *flags, "-c", ROOT / "tests" / source, "-o", compiled], check=True)
        return compiled

    sources = [*(f"host/{name}_test.cc" for name in TESTS), "support/main.cc"]
    subprocess.run(["g++", *pool.map(compile_one, sources), "-o", work / "tests"], check=True)
    return work / "tests"


def passes_without(tests: Path, rule: int) -> bool:
    environment = {"REMOVED_RULE": str(rule)}
    run = subprocess.run([tests, "--abort-after=1"], env=environment, capture_output=True)
    return run.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, help="try only this many rules")
    parser.add_argument("--seed", default="", help="any text; it picks the sample")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        places = add_switches(Path(folder))
        tests = build_tests(Path(folder), pool)
        if not passes_without(tests, NO_RULE):
            sys.exit("the tests fail with every rule in place")
        count = min(options.sample or len(places), len(places))
        rules = sorted(random.Random(options.seed).sample(range(len(places)), count))
        outcomes = list(pool.map(lambda rule: passes_without(tests, rule), rules))
    if any(outcomes):
        untested = [places[rule] for rule, passes in zip(rules, outcomes) if passes]
        sys.exit("\n".join(f"no test needs {place}" for place in untested))
    print(f"a test fails without each of {count} rules, of {len(places)} in all")


if __name__ == "__main__":
    main()
