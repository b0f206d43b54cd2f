"""Measures the command: its build, against TensorFlow's Analyzer, as models grow, and in memory."""

import os
import subprocess
from pathlib import Path

from device import HERE, ROOT, best_seconds, run


def children_cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system


def build(work: Path) -> Path:
    """Builds the command as the README does."""
    start = children_cpu_seconds()
    run("cmake", "-S", ROOT, "-B", work / "build")
    run("cmake", "--build", work / "build", "-j4", "-t", "preflite_cli")
    print(f"\nBuilding the command: {children_cpu_seconds() - start:.0f} s of CPU")
    return work / "build/preflite"


def resident_mb(work: Path, *command: str | Path) -> float:
    run("/usr/bin/time", "-f", "%M", "-o", work / "time", *command)
    return int((work / "time").read_text()) / 1000


def report_scaling(preflite: Path, maker: Path, work: Path) -> None:
    print("\n| Seconds | 10,000 layers | 100,000 layers | Ratio |\n|---|--:|--:|--:|")
    seconds: dict[str, list[float]] = {}
    model, other, contract = work / "chain.tflite", work / "other.tflite", work / "contract"
    for layers in (10_000, 100_000):
        run(maker, model, "chain", str(layers))
        run(maker, other, "chain", str(layers), str(layers // 2))
        contract.write_text(run(preflite, "contract", model) + "check = yes\nmax_arena = 1M\n")
        uses: dict[str, list[str | Path]] = {
            "check": [model],
            "memory": [model],
            "inspect": [model],
            "diff": [model, other],
            "gate": [model, "--contract", contract],
        }
        for name, arguments in uses.items():
            seconds.setdefault(name, []).append(best_seconds(5, preflite, name, *arguments))
    for name, (small, large) in seconds.items():
        print(f"| `{name}` | {small:.3f} | {large:.3f} | {large / small:.1f} |")


def write_project(preflite: Path, model: Path, folder: Path) -> None:
    """10,000 sources of 10 KB, which all include one header that leads to TFLM's."""
    functions = "".join(
        f"static int step{n}(const Frame* frame, int gain) {{\n"
        f'  if (frame->count > LIMIT + {n}) return log_error("overrun", frame->count);\n'
        f"  for (int i = 0; i < frame->count; ++i) gain += frame->samples[i] >> 2;\n"
        f"  return gain;\n}}\n"
        for n in range(45)
    )
    for number in range(4999):
        part = folder / f"drivers/part{number // 50}"
        part.mkdir(parents=True, exist_ok=True)
        (part / f"d{number}.h").write_text(f'#pragma once\n#include "app.h"\n{functions}')
        calls = f"int run{number}(const Frame* frame) {{ return step1(frame, 2); }}\n"
        source = f'#include "d{number}.h"\n{functions.replace("step", "pass")}{calls}'
        (part / f"d{number}.cc").write_text(source)
    (folder / "app.h").write_text(
        "#pragma once\n#define LIMIT 64\nstruct Frame { int count; short* samples; };\n"
        "extern tflite::MicroInterpreter* net;\n"
    )
    (folder / "main.cc").write_text(
        '#include "app.h"\n#include "model.h"\n#include "ops.h"\n'
        "alignas(16) uint8_t arena[200000];\n"
        "int main() {\n  static ModelOps ops;\n  RegisterModelOps(ops);\n"
        "  net = new tflite::MicroInterpreter(tflite::GetModel(kModel), ops, arena, 200000);\n}\n"
    )
    run(preflite, "embed", model, "-o", folder / "model.h")
    run(preflite, "resolver", model, "-o", folder / "ops.h")


def report_project(preflite: Path, model: Path, work: Path) -> None:
    write_project(preflite, model, work / "project")
    command: list[str | Path] = [preflite, "check", "--project", work / "project"]
    if "200000 bytes" not in run(*command):
        raise SystemExit("`check --project` did not find the arena")
    seconds, megabytes = best_seconds(5, *command), resident_mb(work, *command)
    print(f"`check --project` on 10,000 sources: {seconds:.2f} s, {megabytes:.0f} MB resident")


def report(preflite: Path, peer: Path, model: Path, work: Path) -> None:
    maker, heavy = work / "make_model", work / "heavy.tflite"
    flags = ["-std=c++17", "-O1", f"-I{ROOT / 'include'}", f'-DSOURCE_DIR="{ROOT}"']
    run("g++", *flags, HERE / "make_model.cc", "-o", maker)
    report_scaling(preflite, maker, work)
    report_project(preflite, model, work)

    analyze = (
        f"import tensorflow as tf; tf.lite.experimental.Analyzer.analyze(model_path='{model}')"
    )
    theirs = best_seconds(3, peer / "bin/python", "-c", analyze)
    ours = best_seconds(20, preflite, "inspect", model)
    print(f"\n`inspect` {ours * 1000:.1f} ms, Analyzer {theirs:.2f} s: {theirs / ours:.0f} times")

    run(maker, heavy, "heavy", "3")
    for arguments in (
        ["ops"],
        ["inspect"],
        ["gate", "--max-size", "4G", "--max-parameters", "1G"],
    ):
        megabytes = resident_mb(work, preflite, *arguments, heavy)
        print(f"`{arguments[0]}` on a 3 GB model: {megabytes:.1f} MB resident")

    array = work / "array.cc"
    with (work / "padded.tflite").open("wb") as padded:
        padded.write(model.read_bytes())
        padded.truncate(20_000_000)
    subprocess.run([preflite, "embed", work / "padded.tflite", "-o", array], check=True)
    print(f"`ops` on a 20 MB model's array: {best_seconds(2, preflite, 'ops', array):.1f} s")
