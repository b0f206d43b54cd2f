"""Measures the arena of each subject on each target, and runs the probe. It never asks preflite."""

import argparse
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from machines import Machine

RECORDINGS = Path(__file__).resolve().parents[3] / "testdata/tflm"
NETWORKS = [f"network/{seed}" for seed in range(1, 241)]
# Most kernels are the same in all the other builds.
FOR_EVERY_KERNEL = [
    "cortex-m4+reference",
    "riscv32+reference",
    "cortex-m4+cmsis_nn",
    "cortex-m55+cmsis_nn",
    "esp32s3+esp_nn@1.2.3",
    "host+reference",
]


def rows_of(name: str) -> list[list[str]]:
    lines = (RECORDINGS / name).read_text().splitlines()
    return [line.split() for line in lines if line.strip() and not line.startswith("#")]


def save(name: str, heading: list[str], rows: list[list[str]]) -> None:
    new = RECORDINGS / f"{name}.new"
    new.write_text(
        "".join([*(f"# {line}\n" for line in heading), *(f"{' '.join(row)}\n" for row in rows)])
    )
    new.replace(RECORDINGS / name)


def without_repeats(cells: list[str]) -> list[str]:
    return ["=" if cell == before != "-" else cell for before, cell in zip(["", *cells], cells)]


def cell_of(numbers: list[int] | None) -> str:
    if numbers is None:
        return "-"
    has_variables = numbers[-1] != 0
    return ",".join(map(str, numbers if has_variables else numbers[:-2]))


def measured_rows(writer: Path, names: list[str], machines: list[Machine]) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        printed = subprocess.check_output(
            [writer.resolve()], input="\n".join(names), cwd=folder, text=True
        )
        written = [line.split() for line in printed.splitlines()]
        subjects = [[Path(folder) / file for file in words[1:]] for words in written]
        columns = list(pool.map(lambda machine: machine.measure(subjects), machines))
    rows = [["subject", "fingerprint", *(machine.image.name for machine in machines)]]
    for name, words, *answers in zip(names, written, *columns):
        rows.append([name, words[0], *without_repeats([cell_of(one) for one in answers])])
    return rows


def probed_rows(machines: list[Machine]) -> list[list[str]]:
    columns = [machine.probe() for machine in machines]
    names = dict.fromkeys(name for column in columns for name in column if name != "end")
    rows = [
        [name, *without_repeats([column.get(name, "-") for column in columns])] for name in names
    ]
    return [["name", *(machine.image.name for machine in machines)], *rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("writer", type=Path, help="the program of write_subjects.cc")
    parser.add_argument("images", type=Path, help="a folder of measure.cc, built for each target")
    parser.add_argument("releases", help="of TFLM and its libraries, and the compilers")
    options = parser.parse_args()
    machines = [Machine(image) for image in sorted(options.images.iterdir())]
    few = [Machine(options.images / name) for name in FOR_EVERY_KERNEL]
    running = [
        row[0] for row in rows_of("recordings.txt") if "right" in row[3:] and ";" not in row[0]
    ]
    listed = [row[0] for row in rows_of("arenas.txt")[1:] if row[0] not in NETWORKS]
    heading = [
        f"Recorded by tests/tflm/arena/record_arenas.py from {options.releases}.",
        "README.md beside it explains the rows.",
    ]
    save("probes.txt", heading, probed_rows(machines))
    save("kernel_arenas.txt", heading, measured_rows(options.writer, running, few))
    save("arenas.txt", heading, measured_rows(options.writer, [*listed, *NETWORKS], machines))


if __name__ == "__main__":
    main()
