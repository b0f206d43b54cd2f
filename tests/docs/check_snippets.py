"""Compiles or runs every fenced block of the manual. Usage: check_snippets.py PREFLITE

cpp      is compiled. What follows a line "// In a function:" becomes a function's body, and so
         does all of a block that has neither that line nor an #include
console  has each "$ " line run, and its output compared; "..." stands for any text
ini      is a contract, which the console blocks after it know as model.contract
others   must stand, line for line, in a file that CI runs or compiles; cc is such C++.
         Or they are a recipe that tests/python takes from the manual, by its first words
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PREFLITE = Path(sys.argv[1]).resolve()
INCLUDE_FOLDERS = ["include", "examples/stand_in", "tests/tflm/declarations"]
BODY_MARKER = "// In a function:\n"
PREAMBLE = """#include <stdio.h>
#include "kModel.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"
extern const uint8_t* data;
extern size_t size;
extern tflite::MicroMutableOpResolver<8> resolver;
"""


def compile_cpp(code: str, work: Path) -> None:
    if code.startswith("#include"):
        outside, _, inside = code.partition(BODY_MARKER)
    else:
        outside, _, inside = code.rpartition(BODY_MARKER)
        outside = f"#include <preflite/preflite.hpp>\n{outside}"
    (work / "snippet.cc").write_text(f"{PREAMBLE}{outside}\nvoid snippet() {{\n{inside}}}\n")
    flags = ["-std=c++17" if "host/" in code else "-std=c++14", "-Wall", "-Werror", "-fsyntax-only"]
    folders = [f"-I{ROOT / folder}" for folder in INCLUDE_FOLDERS]
    subprocess.run(["g++", *flags, *folders, work / "snippet.cc"], check=True)


def run_console(session: str, work: Path) -> None:
    environment = {**os.environ, "PATH": f"{PREFLITE.parent}:{os.environ['PATH']}"}
    for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        line, _, expected = step.partition("\n")
        done = subprocess.run(
            f"({line}) 2>&1", shell=True, cwd=work, env=environment, capture_output=True, text=True
        )
        pattern = ".*".join(map(re.escape, expected.strip().split("...")))
        assert re.fullmatch(pattern, done.stdout.strip(), re.DOTALL), f"{line}\n{done.stdout}"


def lines_that_ci_runs() -> set[str]:
    patterns = [".ci/*", "tests/adoption/**/*", "examples/**/CMakeLists.txt", "**/meson.build"]
    patterns += ["include/**/*.hpp", "examples/**/*.cc", "tests/**/*.hpp", "tests/python/run"]
    files = [path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file()]
    return {line.strip() for path in files for line in path.read_text().splitlines()}


def main() -> None:
    manuals = [ROOT / "README.md"]
    manuals += [p for top in ("include", "examples", "tests") for p in ROOT.glob(f"{top}/**/*.md")]
    known = lines_that_ci_runs()
    wheel_test = (ROOT / "tests/python/test_wheel.py").read_text()
    recipes = tuple(re.findall(r'recipe\("([^"]+)"\)', wheel_test))
    count = 0
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for name in ("testdata", "examples"):
            (work / name).symlink_to(ROOT / name)
        model = ROOT / "testdata/keyword_int8.tflite"
        subprocess.run([PREFLITE, "embed", model, "-o", work / "kModel.h"], check=True)
        for manual in manuals:
            text = manual.read_text()
            for target in re.findall(r"\w[`\w]*\]\((?!http)([^)#]+)", text):
                assert (manual.parent / target).exists(), f"{manual}: no {target}"
            for kind, code in re.findall(r"^```(\w*)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
                count += 1
                if kind == "cpp":
                    compile_cpp(code, work)
                elif kind == "console":
                    run_console(code, work)
                elif kind == "ini":
                    (work / "model.contract").write_text(code)
                elif not code.startswith(recipes):
                    unrun = {line.strip() for line in code.splitlines()} - known
                    assert not unrun, f"{manual}: CI does not run {unrun}"
    print(f"{count} snippets hold")


if __name__ == "__main__":
    main()
