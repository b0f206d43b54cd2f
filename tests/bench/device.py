"""Measures flash, RAM, stack and instructions on Cortex-M under QEMU, and on the host."""

import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BOARD = ROOT / "examples/cortex_m"
TICKS_PER_INSTRUCTION = {"cortex-m0plus": 1.024, "cortex-m4": 1.6}
COMMON = ["-std=c++14", "-DNDEBUG", "-fno-exceptions", "-fno-rtti", f"-I{ROOT / 'include'}"]


def run(*command: str | Path) -> str:
    done = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True)
    return done.stdout


@dataclass(frozen=True)
class Subject:
    source: str
    flags: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()
    # It refuses a model with other ops than person_detect's, after much the same work.
    is_choosy: bool = False

    def path(self) -> Path:
        return HERE / "subjects" / self.source


@dataclass(frozen=True)
class Footprint:
    flash: int
    ram: int


@dataclass(frozen=True)
class Execution:
    is_accepted: bool
    instructions: int
    stack: int


class CortexBuild:
    """One subject, compiled for one processor."""

    def __init__(self, subject: Subject, cpu: str, work: Path) -> None:
        self.subject = subject
        self.cpu = cpu
        self.object = work / f"{abs(hash((subject, cpu)))}.o"
        self.image = self.object.with_suffix(".elf")
        self.compiler = ["arm-none-eabi-g++", f"-mcpu={cpu}", "-mthumb", "-Os", *COMMON]
        self.compiler += ["-ffunction-sections", "-fdata-sections", "--specs=nano.specs"]
        self.linker = [*self.compiler, "-nostartfiles", "-Wl,--gc-sections", "-o", str(self.image)]
        run(*self.compiler, *subject.flags, "-c", subject.path(), "-o", self.object)

    def footprint(self) -> Footprint:
        """Links the subject alone, with whatever library routines it calls."""
        flags = [
            f"-T{BOARD / 'image.ld'}",
            "-Wl,-e,subject,--defsym,find_op=subject,--defsym,workspace=subject",
        ]
        run(*self.linker, *flags, self.object)
        text, data, bss = run("arm-none-eabi-size", self.image).splitlines()[1].split()[:3]
        return Footprint(int(text) + int(data), int(data) + int(bss))

    def execute(self, model: Path) -> Execution:
        sources = [HERE / "cortex_m_harness.cc", BOARD / "startup.cc", self.object]
        flags = ["--specs=rdimon.specs", f"-T{BOARD / 'image.ld'}", f'-DMODEL_PATH="{model}"']
        run(*self.linker, *flags, *sources, *self.subject.libraries)
        result, ticks, stack = map(int, run(BOARD / "qemu", self.cpu, self.image).split())
        if result < 0 or (result > 0 and not self.subject.is_choosy):
            raise RuntimeError(f"{model.name} was refused with {result}")
        return Execution(result == 0, round(ticks / TICKS_PER_INSTRUCTION[self.cpu]), stack)


def host_instructions(subject: Subject, model: Path, work: Path) -> int:
    program, counts = work / "host", work / "callgrind.out"
    sources = [subject.path(), HERE / "host_harness.cc"]
    run("g++", "-O2", *COMMON, *subject.flags, *sources, "-Wl,-z,now", "-o", program)
    flags = ["--tool=callgrind", "--toggle-collect=subject", f"--callgrind-out-file={counts}"]
    run("valgrind", "-q", *flags, program, model)
    return int(re.findall(r"^totals: (\d+)", counts.read_text(), re.MULTILINE)[0])


def best_seconds(repeats: int, *command: str | Path) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True)
        times.append(time.perf_counter() - start)
        if done.returncode > 1 or (done.returncode == 1 and "diff" not in command):
            raise RuntimeError(done.stderr.decode())
    return min(times)


def include_seconds(header: str, flags: tuple[str, ...], work: Path) -> float:
    source = work / "include.cc"
    source.write_text(f"#include <{header}>\n")
    return best_seconds(5, "g++", "-O2", *COMMON, *flags, "-c", source, "-o", work / "include.o")
