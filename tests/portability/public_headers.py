"""Compiles each public header alone, with a use of every name that it gave in release 0.1.0."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "include/preflite"
RECORDED = (ROOT / "testdata/released_headers.txt").read_text()
RELEASED = {
    header: words.split()
    for header, words in re.findall(r"^(\S+\.hpp):(.*(?:\n .*)*)", RECORDED, re.MULTILINE)
}


def released_names(header: str) -> set[str]:
    namespace = "preflite::host" if header.startswith("host/") else "preflite"
    names = set()
    for word in RELEASED.get(header, []):
        names |= released_names(word) if word.endswith(".hpp") else {f"{namespace}::{word}"}
    return names


def compiles(header: str) -> bool:
    uses = [f"{{ using {name}; }}" for name in sorted(released_names(header))]
    source = "\n".join([f"#include <preflite/{header}>", "void use() {", *uses, "}"])
    command = ["g++", "-std=c++17", "-fsyntax-only", f"-I{HEADERS.parent}", "-xc++", "-"]
    return subprocess.run(command, input=source, text=True).returncode == 0


def main() -> None:
    paths = [*HEADERS.glob("*.hpp"), *HEADERS.glob("host/*.hpp")]
    headers = sorted({path.relative_to(HEADERS).as_posix() for path in paths} | set(RELEASED))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        broken = [name for name, holds in zip(headers, pool.map(compiles, headers)) if not holds]
    if broken:
        sys.exit(f"these do not compile alone, or lost a name: {', '.join(broken)}")
    print(f"{len(headers)} public headers compile alone, {len(RELEASED)} with their released names")


if __name__ == "__main__":
    main()
