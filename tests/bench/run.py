#!/usr/bin/env python3
"""Prints the figures of README.md, and fails if flash, RAM or stack passes its budget."""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path

import command
from device import ROOT, CortexBuild, Subject, host_instructions, include_seconds, run

M0, M4 = "cortex-m0plus", "cortex-m4"
PERSON_DETECT = ROOT.parent / "shared/models/tflite-micro/person_detect.tflite"
PEER_HEADER = "tensorflow/compiler/mlir/lite/schema/schema_generated.h"
WHOLE_CHECK = "The whole check"
# Flash on either processor, and stack on the M4.
BUDGETS = {"`check_ops`": (1024, 160), "`open_model`": (3200, 224), WHOLE_CHECK: (34816, 1024)}
# Stack on the M4 for the op set of two models.
UNION_BUDGET = 1400
# Flash for reading one option by its key, on either processor.
OPTION_BUDGET = 200
# Between them, these take every path: custom ops, signatures, sparsity and appended data.
STACK_MODELS = [ROOT / f"testdata/{name}.tflite" for name in ("flex", "sparse", "keyword_appended")]


def whole_check(library: str) -> Subject:
    return Subject("whole_check.cc", (f"-DLIBRARY={library}",), is_choosy=True)


def flash(subject: Subject, cpu: str, work: Path) -> int:
    empty = CortexBuild(Subject("empty.cc"), cpu, work).footprint().flash
    return CortexBuild(subject, cpu, work).footprint().flash - empty


def report_subjects(subjects: dict[str, Subject], model: Path, work: Path) -> list[str]:
    print(f"On {model.name}:\n")
    print("| | Flash M0+ | Flash M4 | Static RAM | Stack M4 | Instructions M0+ | M4 | Host |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    overruns = []
    for name, subject in subjects.items():
        small, large = CortexBuild(subject, M0, work), CortexBuild(subject, M4, work)
        sizes = [flash(subject, cpu, work) for cpu in (M0, M4)]
        ram = max(small.footprint().ram, large.footprint().ram)
        stack = max(large.execute(other).stack for other in [model, *STACK_MODELS])
        cells = [*sizes, ram, stack]
        runs = [build.execute(model) for build in (small, large)]
        if all(one.is_accepted for one in runs):
            cells += [*(one.instructions for one in runs), host_instructions(subject, model, work)]
        print(f"| {name} | " + " | ".join(f"{cell:,}" for cell in cells) + " |")
        if name in BUDGETS and (max(sizes) > BUDGETS[name][0] or stack > BUDGETS[name][1] or ram):
            overruns.append(name)
    return overruns


def report_option(work: Path) -> list[str]:
    sizes = [flash(Subject("read_option.cc"), cpu, work) for cpu in (M0, M4)]
    print(f"\nReading one option by its key: {sizes[0]} B on the M0+, {sizes[1]} B on the M4")
    return ["reading an option"] if max(sizes) > OPTION_BUDGET else []


def report_registration(work: Path) -> None:
    print("\n| Flash over `Add*` calls by hand | M0+ | M4 |\n|---|--:|--:|")
    for count in (1, 4, 10, 100):
        ours, theirs = (
            Subject("registration.cc", (f"-DOPS={count}", f"-DBY_HAND={by_hand}"))
            for by_hand in (0, 1)
        )
        extra = [flash(ours, cpu, work) - flash(theirs, cpu, work) for cpu in (M0, M4)]
        print(f"| `register_ops`, a set of {count} | {extra[0]:+} | {extra[1]:+} |")


def report_op_sets(model: Path, work: Path) -> list[str]:
    print("\n| Made at run time | Stack M4 |\n|---|--:|")
    stacks = []
    for way, name in enumerate(["`ops_of(a)`", "`ops_of(a, b)`", "Two sets, and `united_with`"], 1):
        build = CortexBuild(Subject("op_sets.cc", (f"-DWAY={way}",)), M4, work)
        stacks.append(build.execute(model).stack)
        print(f"| {name} | {stacks[-1]:,} |")
    return ["the op set of two models"] if stacks[1] > UNION_BUDGET else []


def report_tflm(flags: str, libraries: str, model: Path, work: Path) -> None:
    subject = Subject("allocate_tensors.cc", (*shlex.split(flags),), (*shlex.split(libraries),))
    done = CortexBuild(subject, M4, work).execute(model)
    print(f"\nAllocateTensors: {done.instructions:,} instructions, {done.stack:,} B of stack")


def report_everything(subjects: dict[str, Subject], model: Path, work: Path) -> list[str]:
    peer = Path(run(ROOT / "tests/peer/install").strip())
    include = f"-I{peer / 'include'}"
    subjects[f"{WHOLE_CHECK}, CMSIS-NN"] = whole_check("kCmsisNn")
    subjects[f"{WHOLE_CHECK}, no library stated"] = whole_check("kUnstated")
    subjects["`open_model`, unrolled"] = Subject("open_model.cc", ("-DPREFLITE_PREFER_SPEED=1",))
    for name, verifies, lists in (("verify", 1, 0), ("verify and list", 1, 1), ("unchecked", 0, 1)):
        flags = (include, f"-DVERIFY={verifies}", f"-DLIST={lists}")
        subjects[f"Generated, {name}"] = Subject("peer.cc", flags)
    overruns = report_subjects(subjects, model, work)
    report_registration(work)
    theirs = include_seconds(PEER_HEADER, (include,), work)
    print(f"\nIncluding schema_generated.h: {theirs:.2f} s")
    for header in ("preflite.hpp", "tflm.hpp"):
        ours = include_seconds(f"preflite/{header}", (), work)
        print(f"Including {header}: {ours:.2f} s, or {ours / theirs:.3f}")
    return overruns + command.report(command.build(work), peer, model, work)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--budgets", action="store_true", help="measure only what has a budget")
    usual = PERSON_DETECT if PERSON_DETECT.exists() else ROOT / "testdata/keyword_int8.tflite"
    parser.add_argument("--model", type=Path, default=usual)
    parser.add_argument(
        "--tflm",
        nargs=2,
        metavar=("FLAGS", "LIBRARIES"),
        help="also measure AllocateTensors of a TFLM that is built for the Cortex-M4",
    )
    arguments = parser.parse_args()
    model = arguments.model.resolve()
    subjects = {
        "`check_ops`": Subject("check_ops.cc"),
        "`open_model`": Subject("open_model.cc"),
        WHOLE_CHECK: whole_check("kReference"),
    }
    report = report_subjects if arguments.budgets else report_everything
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        overruns = report(subjects, model, work) + report_option(work) + report_op_sets(model, work)
        if arguments.tflm:
            report_tflm(arguments.tflm[0], arguments.tflm[1], model, work)
    if overruns:
        sys.exit(f"over budget: {', '.join(overruns)}")


if __name__ == "__main__":
    main()
