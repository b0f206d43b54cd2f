"""Records what TFLM does with each case, with each kernel library. It never asks preflite."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from runs import TARGETS, Outputs, Tflm, outcome_of, run_tensorflow

ROOT = Path(__file__).resolve().parents[2]
RECORDINGS = ROOT / "testdata/tflm/recordings.txt"
METHODS = ROOT / "examples/stand_in/tensorflow/lite/micro/recorded_methods.inc"
ARENA_BYTES = 1 << 20
# TensorFlow has no numbers for these ops, so they are right if they keep within their tensors.
WITHOUT_PEER = ("Signal", "CIRCULAR_BUFFER", "TFLM_DECODE", "VAR_HANDLE")


class Recorder:
    def __init__(self, programs: Path, work: Path) -> None:
        self.work = work
        self.runners = {name: Tflm(programs / f"run_{name}", ARENA_BYTES) for name in TARGETS}
        self.writer = subprocess.Popen(
            [programs / "write_case", work],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def write(self, name: str) -> str:
        """Writes the case's files, and returns its model's fingerprint."""
        assert self.writer.stdin and self.writer.stdout
        print(name, file=self.writer.stdin, flush=True)
        if fingerprint := self.writer.stdout.readline().strip():
            return str(fingerprint)
        raise ValueError(f"{name} is no case")

    def row(self, name: str) -> list[str]:
        fingerprint = self.write(name)
        model = self.work / "model", self.work / "feeds"
        twin = self.work / "twin", self.work / "twin-feeds"
        manner = "bare" if name.endswith("bare") else "plain"
        plain = {library: runner.run(*model, manner) for library, runner in self.runners.items()}
        head = plain["reference"].head
        answers: list[Outputs] = []
        meant: list[Outputs] = []
        if name.startswith(WITHOUT_PEER):
            answers = [run.outputs for run in plain.values() if run.outputs is not None]
        elif any(run.outputs is not None for run in plain.values()):
            answers = run_tensorflow(*model)
            is_own_twin = twin[0].read_bytes() == model[0].read_bytes()
            meant = answers if is_own_twin else run_tensorflow(*twin)
        outcomes = []
        for library, run in plain.items():
            guarded = run if run.outputs is None else self.runners[library].run(*model, "guarded")
            outcomes.append(outcome_of(run, guarded, answers, meant))
        return [name, fingerprint, "-" if head is None else str(head), *outcomes]


def save(path: Path, text: str) -> None:
    new = path.with_suffix(".new")
    new.write_text(text)
    new.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of write_case and the runners")
    parser.add_argument("releases", help="of TFLM, CMSIS-NN, ESP-NN and TensorFlow")
    options = parser.parse_args()
    names = subprocess.check_output([options.programs / "write_case"], text=True).split()
    listed = [line.split()[0] for line in RECORDINGS.read_text().splitlines() if line.strip()]
    names += sorted({name for name in listed if ";" in name})
    with tempfile.TemporaryDirectory() as work:
        recorder = Recorder(options.programs, Path(work))
        rows = [" ".join(recorder.row(name)) for name in names]
    heading = [
        f"# Recorded by tests/tflm/record.py from {options.releases}.",
        "# A row is a case, its model's fingerprint, the arena's head with the reference kernels",
        f"# on a 64-bit machine, and the outcome with each of {', '.join(TARGETS)}.",
    ]
    save(RECORDINGS, "\n".join([*heading, *rows, ""]))
    methods = subprocess.check_output([options.programs / "run_reference", "--methods"], text=True)
    save(
        METHODS, "// Recorded by tests/tflm/record.py: what each method of TFLM's adds.\n" + methods
    )


if __name__ == "__main__":
    main()
