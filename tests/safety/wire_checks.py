"""Shows that the device tests cover every line and branch of the wire layer and the verifier, and
that they fail when any one check there is taken out.

Usage: wire_checks.py FOLDER_OF_GENERATED_MODEL_HEADERS
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYER = ["wire/wire", "wire/cursor", "wire/table", "wire/number", "wire/place"]
LAYER += ["ops/op_walk", "schema/field_checks", "schema/verifier"]
FLAGS = ["-std=c++14", f"-I{ROOT}/tests", f"-I{ROOT}/examples/stand_in", f'-DSOURCE_DIR="{ROOT}"']

# These test nothing: they only stop early once a check has recorded its error.
RELAYS = r"!checks\.|!one\(|!check_index\(role|!check_reference\(|table_id <="
# Each way in which the layer spells a check, and the same with the check gone.
REMOVALS = [
    (
        rf"if \((?!{RELAYS})([^;{{}}]+?)\)\s+(return false;|(return )?fail\()",
        r"if ((\1) && false) \2",
    ),
    (r"(wire_\.(?:follow|holds|vector)\([^;?]*\))(\s+\?)", r"(\1 || true)\2"),
    (r"if \((code_index_ < code_count\(\))\)", r"if (\1 || true)"),
    (r"if \((2 \* slot >= bytes|slots\.entry == slots\.end)\)", r"if (false)"),
    (r"bytes < known \?", r"true ?"),
    (r"slots\.entry != slots\.end \?", r"true ?"),
    (r"return has_word\(target\);", r"return true;"),
]


def compile_cpp(*arguments: str | Path) -> None:
    subprocess.run(["clang++", *FLAGS, *arguments], check=True)


def uncovered(work: Path, generated: str) -> list[str]:
    program, raw, merged = work / "covered", work / "raw", work / "merged"
    sources = sorted(ROOT.glob("tests/device/*.cc"))
    flags = [
        "-fprofile-instr-generate",
        "-fcoverage-mapping",
        f"-I{ROOT}/include",
        f"-I{generated}",
    ]
    compile_cpp(*flags, *sources, work / "main.o", "-o", program)
    subprocess.run([program], env={"LLVM_PROFILE_FILE": str(raw)}, check=True)
    subprocess.run(["llvm-profdata", "merge", raw, "-o", merged], check=True)
    gaps = []
    for name in LAYER:
        path = ROOT / f"include/preflite/detail/{name}.hpp"
        export = ["llvm-cov", "export", str(program), f"-instr-profile={merged}", str(path)]
        lines = subprocess.check_output([*export, "-format=lcov"], text=True)
        gaps += [f"{name}.hpp:{line}" for line in re.findall(r"^DA:(\d+),0$", lines, re.MULTILINE)]
        # A template's branch counts as taken if any instantiation takes it.
        taken: Counter[tuple[int, int, bool]] = Counter()
        report = json.loads(subprocess.check_output(export))
        for line, column, _, _, yes, no, *_ in report["data"][0]["files"][0]["branches"]:
            taken.update({(line, column, True): yes, (line, column, False): no})
        # One that is never taken either way is a constant, which the compiler has folded.
        for (line, column, way), count in taken.items():
            if count == 0 and taken[line, column, not way] != 0:
                gaps.append(f"{name}.hpp:{line}:{column} is never {way}")
    return gaps


def mutants() -> list[tuple[str, int, str]]:
    found = []
    for name in LAYER:
        text = (ROOT / f"include/preflite/detail/{name}.hpp").read_text()
        for pattern, replacement in REMOVALS:
            for match in re.finditer(pattern, text):
                mutated = text[: match.start()] + match.expand(replacement) + text[match.end() :]
                found.append((name, text.count("\n", 0, match.start()) + 1, mutated))
    return found


def survives(work: Path, mutant: tuple[str, int, str]) -> bool:
    name, _, text = mutant
    with tempfile.TemporaryDirectory(dir=work) as folder:
        shutil.copytree(ROOT / "include", f"{folder}/include")
        Path(f"{folder}/include/preflite/detail/{name}.hpp").write_text(text)
        flags = ["-w", "-fsanitize=address", f"-I{folder}/include", "-o", f"{folder}/test"]
        compile_cpp(*flags, ROOT / "tests/device/wire_test.cc", work / "main.o")
        test = ["timeout", "60", f"{folder}/test", "--abort-after=1"]
        return subprocess.run(test, capture_output=True).returncode == 0


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        work = Path(folder)
        compile_cpp("-c", ROOT / "tests/support/main.cc", "-o", work / "main.o")
        faults = [f"not covered: {gap}" for gap in uncovered(work, sys.argv[1])]
        unchanged = (ROOT / f"include/preflite/detail/{LAYER[0]}.hpp").read_text()
        assert survives(work, (LAYER[0], 0, unchanged))
        cases = mutants()
        outcomes = list(pool.map(lambda mutant: survives(work, mutant), cases))
    faults += [f"no test needs {m[0]}.hpp:{m[1]}" for m, lives in zip(cases, outcomes) if lives]
    if faults:
        sys.exit("\n".join(faults))
    print(f"every line and branch is covered, and a test fails without each of {len(cases)} checks")


if __name__ == "__main__":
    main()
