"""Runs measure.cc, built for a target, on that target's machine."""

import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

SEMIHOSTED = ["-nographic", "-monitor", "none", "-serial", "none"]
SEMIHOSTED += ["-semihosting-config", "enable=on,target=native", "-kernel", "image"]
# By how a target's name starts. All ESP32s are built for RISC-V, whose structs are as Xtensa's.
MACHINES = {
    "host": ["./image"],
    "cortex-m3": ["qemu-system-arm", "-M", "mps2-an385", *SEMIHOSTED],
    "cortex-m4": ["qemu-system-arm", "-M", "mps2-an386", *SEMIHOSTED],
    "cortex-m55": ["qemu-system-arm", "-M", "mps3-an547", *SEMIHOSTED],
    "esp32": ["qemu-system-riscv32", "-M", "virt", "-bios", "none", *SEMIHOSTED],
    "riscv32": ["qemu-system-riscv32", "-M", "virt", "-bios", "none", *SEMIHOSTED],
}
REQUESTS_PER_RUN = 50
SECONDS_PER_RUN = 120
FAILS = "fails"


@dataclass
class Machine:
    image: Path  # It is named after its target.

    def run(self, requests: list[str]) -> list[str]:
        """The lines that it prints until it ends, faults or hangs."""
        command = next(how for name, how in MACHINES.items() if self.image.name.startswith(name))
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(self.image, Path(folder) / "image")
            (Path(folder) / "requests").write_text("".join(f"{one}\n" for one in requests))
            limited = ["timeout", str(SECONDS_PER_RUN), *command]
            done = subprocess.run(limited, cwd=folder, capture_output=True, errors="replace")
        return (done.stdout + done.stderr).splitlines()

    def measure(self, subjects: list[list[Path]]) -> list[list[int] | None]:
        """The numbers for each subject, or None if it does not run."""
        answers: list[list[int] | None] = []
        while len(answers) < len(subjects):
            batch = subjects[len(answers) :][:REQUESTS_PER_RUN]
            lines = self.run([" ".join(str(path.resolve()) for path in one) for one in batch])
            told = [line.split() for line in lines if line == FAILS or line.startswith("measured")]
            answers += [[int(word) for word in words[1:]] or None for words in told]
            if len(told) < len(batch):
                answers.append(None)
        return answers

    def probe(self) -> dict[str, str]:
        lines = [line.split() for line in self.run(["probe"])]
        return {words[1]: words[2] for words in lines if words[:1] == ["preflite-probe:"]}
