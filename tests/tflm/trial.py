"""Holds `preflite check` against real TFLM, on new models and on one-byte changes to them."""

import argparse
import json
import os
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from runs import TARGETS, Outputs, Tflm, agree, feeds_of, outcome_of, run_tensorflow
from tensorflow.lite.python import schema_py_generated as schema

ARENA_BYTES = 4 << 20
SEEDS_IN_A_ROUND = 100_000
# The converter sometimes takes its process down, and with it the rest of a batch.
SEEDS_IN_A_BATCH = 25
OUTCOMES = ["right", "doubtful", "overruns", "wrong", "fails"]
FAULTS = {"missed", "false error"}


def convert_models(folder: Path, first_seed: int, count: int) -> list[Path]:
    """Goes on from the models that are there."""

    def convert_batch(start: int) -> None:
        seeds = map(str, range(start, start + SEEDS_IN_A_BATCH))
        script = Path(__file__).with_name("convert.py")
        subprocess.run([sys.executable, script, folder, *seeds], capture_output=True, check=False)

    workers = os.cpu_count() or 1
    start = max((seed_of(path) + 1 for path in folder.glob("*.tflite")), default=first_seed)
    while len(models := sorted(folder.glob("*.tflite"), key=seed_of)) < count:
        end = start + workers * SEEDS_IN_A_BATCH
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(convert_batch, range(start, end, SEEDS_IN_A_BATCH)))
        if len(list(folder.glob("*.tflite"))) == len(models):
            sys.exit(f"convert.py makes no model of seed {start}; run it to see why")
        start = end
    return models


def seed_of(model: Path) -> int:
    return int(model.name.split("-")[0])


def structure_of(data: bytes) -> list[int]:
    """The places of all bytes but those of names, and of constants too long to be sizes or axes."""
    longest_list = 32
    model = schema.Model.GetRootAs(data)
    start = np.frombuffer(data, np.uint8).ctypes.data
    places = set(range(len(data)))
    for buffer in map(model.Buffers, range(model.BuffersLength())):
        if buffer.DataLength() > longest_list:
            offset = buffer.DataAsNumpy().ctypes.data - start
            places -= set(range(offset, offset + buffer.DataLength()))
    for graph in map(model.Subgraphs, range(model.SubgraphsLength())):
        for tensor in map(graph.Tensors, range(graph.TensorsLength())):
            offset = data.find(tensor.Name() + b"\0")
            places -= set(range(offset, offset + len(tensor.Name())))
    return sorted(places)


def change_a_byte(model: Path, folder: Path, chance: random.Random) -> Path:
    data = bytearray(model.read_bytes())
    place = chance.choice(structure_of(bytes(data)))
    old = data[place]
    values = {0, 255, (old + 1) % 256, (old - 1) % 256, chance.randrange(256)} - {old}
    data[place] = chance.choice(sorted(values))
    changed = folder / f"{seed_of(model)}-{place}-{data[place]}.tflite"
    changed.write_bytes(data)
    return changed


class Trial:
    def __init__(self, programs: Path, preflite: Path) -> None:
        self.preflite = preflite
        self.runners = {name: Tflm(programs / f"run_{name}", ARENA_BYTES) for name in TARGETS}

    def outcomes_on(self, model: Path, feeds: Path, meant: list[Outputs]) -> dict[str, str]:
        plain = {library: runner.run(model, feeds) for library, runner in self.runners.items()}
        if all(run.outputs is None for run in plain.values()):
            return dict.fromkeys(plain, "fails")
        answers = run_tensorflow(model, feeds)
        outcomes = {}
        for library, run in plain.items():
            guarded = self.runners[library].run(model, feeds, "guarded") if run.outputs else run
            outcome = outcome_of(run, guarded, answers, meant)
            # A file that TensorFlow refuses is not sound, even if TFLM passes over its fault.
            outcomes[library] = "doubtful" if outcome == "right" and not answers else outcome
        return outcomes

    def numbers_of(self, model: Path) -> list[Outputs]:
        reference = self.runners["reference"]
        return [reference.run(model, feeds).outputs or [] for feeds in feeds_of(model)]

    def outcomes(self, model: Path, original: Path) -> dict[str, str]:
        """The worst over the inputs. `original` is the model before any change."""
        numbers = self.numbers_of(original)
        worst = dict.fromkeys(TARGETS, "right")
        if agree(*numbers):
            # Numbers that do not follow the input would hide a fault.
            worst = dict.fromkeys(TARGETS, "doubtful")
        for feeds, meant in zip(feeds_of(original), numbers):
            outcomes = self.outcomes_on(model, feeds, [] if model == original else [meant])
            for library, outcome in outcomes.items():
                worst[library] = max(worst[library], outcome, key=OUTCOMES.index)
        return worst

    def judge(self, model: Path, library: str, outcome: str) -> str:
        if outcome == "doubtful":
            return "undecided"
        command = [self.preflite, "check", model, "--json", "--target", TARGETS[library]]
        check = subprocess.run([*command, "--arena", str(ARENA_BYTES)], capture_output=True)
        if check.returncode not in (0, 1, 2):
            sys.exit(f"preflite has crashed on {model}")
        if outcome == "right":
            return ["passed", "false error", "damaged"][check.returncode]
        if check.returncode != 0:
            return "refused"
        codes = {finding["code"] for finding in json.loads(check.stdout)["findings"]}
        return "warned" if "input-dependent" in codes else "missed"

    def hold(self, model: Path, outcomes: dict[str, str], tally: Counter[tuple[str, str]]) -> None:
        for library, outcome in outcomes.items():
            result = self.judge(model, library, outcome)
            tally[library, result] += 1
            if result in FAULTS or result == "warned":
                print(f"{result}: {model.name}, {library}: {outcome}", flush=True)


def print_table(title: str, tally: Counter[tuple[str, str]]) -> None:
    results = ["passed", "refused", "warned", "damaged", "undecided", "missed", "false error"]
    print(f"\n| {title} | {' | '.join(results)} |")
    for library in TARGETS:
        print(f"| {library} | {' | '.join(str(tally[library, one]) for one in results)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of the runners")
    parser.add_argument("preflite", type=Path)
    parser.add_argument("work", type=Path, help="a folder for the models, outside the checkout")
    parser.add_argument("--round", type=int, default=1, help="each has other models and changes")
    parser.add_argument("--models", type=int, default=300)
    parser.add_argument("--changes", type=int, default=2000)
    options = parser.parse_args()
    folder = options.work / f"round-{options.round}"
    (folder / "changed").mkdir(parents=True, exist_ok=True)
    models = convert_models(folder, options.round * SEEDS_IN_A_ROUND, options.models)

    trial = Trial(options.programs, options.preflite)
    of_models: Counter[tuple[str, str]] = Counter()
    sound = []
    for model in models:
        outcomes = trial.outcomes(model, model)
        trial.hold(model, outcomes, of_models)
        if set(outcomes.values()) == {"right"}:
            sound.append(model)

    of_changes: Counter[tuple[str, str]] = Counter()
    chance = random.Random(options.round)
    for model in chance.choices(sound, k=options.changes):
        changed = change_a_byte(model, folder / "changed", chance)
        trial.hold(changed, trial.outcomes(changed, model), of_changes)

    print_table(f"{len(models)} models", of_models)
    print_table(f"{options.changes} changes", of_changes)
    sys.exit(any(result in FAULTS for _, result in of_models + of_changes))


if __name__ == "__main__":
    main()
