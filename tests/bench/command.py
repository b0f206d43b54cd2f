"""Measures the command: its build, against TensorFlow's Analyzer, as models grow, and in memory."""

import csv
import io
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
    """The command may find faults, but it must run."""
    timed = ["/usr/bin/time", "-q", "-f", "%M", "-o", work / "time", *command]
    if subprocess.run(list(map(str, timed)), stdout=subprocess.DEVNULL).returncode not in (0, 1):
        raise SystemExit(f"{command} could not run")
    return int((work / "time").read_text()) / 1000


def write_records(preflite: Path, model: Path, work: Path) -> dict[str, Path]:
    """20 MB each: rows that name no tensor, and rows that all differ from the model."""
    with io.StringIO(run(preflite, "quant", model)) as exported:
        name = min(
            (row["tensor"] for row in csv.DictReader(exported) if not row["channel"]), key=len
        )
    files = {}
    for kind, row in (("unmatched", "t{},1,0\n"), ("mismatched", f'"{name}",{{}},0\n')):
        files[kind] = work / f"{kind}.csv"
        with files[kind].open("w") as records:
            size, number = records.write("tensor,scale,zero_point\n"), 0
            while size < 20_000_000:
                size += records.write(row.format(number := number + 1))
    return files


def report_memory(preflite: Path, maker: Path, model: Path, work: Path) -> list[str]:
    """Returns the uses that take more than three times their input, and 50 MB."""
    wide, long = work / "wide.tflite", work / "long.tflite"
    run(maker, wide, "wide", "100")
    run(maker, long, "chain", "100000")
    uses: dict[str, list[str | Path]] = {
        "`embed`, one large layer": ["embed", wide],
        "`embed --string`": ["embed", wide, "--string"],
        "`dump`, one large layer": ["dump", wide],
        "`dump`, 100,000 layers": ["dump", long],
    }
    for kind, records in write_records(preflite, model, work).items():
        uses[f"`quant --against`, {kind} rows"] = ["quant", model, "--against", records]
        uses[f"The same with `--json`, {kind}"] = ["quant", model, "--against", records, "--json"]
    print("\n| MB | Input | Resident | Budget |\n|---|--:|--:|--:|")
    overruns = []
    for name, words in uses.items():
        given = sum(word.stat().st_size for word in words if isinstance(word, Path)) / 1e6
        taken, budget = resident_mb(work, preflite, *words), 3 * given + 50
        print(f"| {name} | {given:.0f} | {taken:.0f} | {budget:.0f} |")
        overruns += [name] * (taken > budget)
    return overruns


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


def report(preflite: Path, peer: Path, model: Path, work: Path) -> list[str]:
    """Returns what is over its budget."""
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
    return report_memory(preflite, maker, model, work)
