"""Holds `preflite check` against real TFLM, on new models and on one-byte changes to them."""

import argparse
import json
import os
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

import numpy as np
from rounding import each_node_agrees
from runs import TARGETS, Outputs, Tflm, agree, feeds_of, outcome_of, run_tensorflow
from tensorflow.lite.python import schema_py_generated as schema

ARENA_BYTES = 4 << 20
SEEDS_IN_A_ROUND = 100_000
# The converter sometimes takes its process down, and with it the rest of a batch.
SEEDS_IN_A_BATCH = 25
OUTCOMES = ["right", "doubtful", "overruns", "wrong", "fails"]
RESULTS = [
    "passed",
    "refused",
    "warned",
    "damaged",
    "rounding",
    "undecided",
    "missed",
    "false error",
]
# These warnings say that TFLM may fail in any way.
RISKS = {"input-dependent", "scratch-overrun"}
# As warnings, these say that TFLM may not compute what was meant.
DOUBTS = {"stored-shape", "unsupported-option", "unsupported-quantization", "unsupported-shape"}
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
            # The old numbers do not make a file sound that TensorFlow refuses, or reads otherwise.
            is_confirmed = any(agree(run.outputs or [], answer) for answer in answers)
            outcomes[library] = "doubtful" if outcome == "right" and not is_confirmed else outcome
        return outcomes

    def numbers_of(self, model: Path, original: Path) -> list[Outputs]:
        reference = self.runners["reference"]
        return [reference.run(model, feeds).outputs or [] for feeds in feeds_of(original)]

    def outcomes(self, model: Path, original: Path) -> dict[str, str]:
        """The worst over the inputs. `original` is the model before any change."""
        numbers = self.numbers_of(original, original)
        own = numbers if model == original else self.numbers_of(model, original)
        # Numbers that do not follow the input would hide a fault, and so would a vast scale's.
        is_blind = agree(*numbers) or (all(own) and agree(*own))
        worst = dict.fromkeys(TARGETS, "doubtful" if is_blind else "right")
        for feeds, meant in zip(feeds_of(original), numbers):
            outcomes = self.outcomes_on(model, feeds, [] if model == original else [meant])
            for library, outcome in outcomes.items():
                worst[library] = max(worst[library], outcome, key=OUTCOMES.index)
        return worst

    def only_rounds(self, model: Path, original: Path, library: str) -> bool:
        runner = self.runners[library]
        return all(each_node_agrees(model, feeds, runner) for feeds in feeds_of(original))

    def judge(self, model: Path, library: str, outcome: str) -> str:
        if outcome == "doubtful":
            return "undecided"
        options = ["--json", "--target", TARGETS[library], "--arena", str(ARENA_BYTES)]
        check = subprocess.run([self.preflite, "check", model, *options], capture_output=True)
        if check.returncode not in (0, 1, 2):
            sys.exit(f"preflite has crashed on {model}")
        if outcome == "right":
            return ["passed", "false error", "damaged"][check.returncode]
        if check.returncode != 0:
            return "refused"
        codes = {finding["code"] for finding in json.loads(check.stdout)["findings"]}
        foreseen = RISKS | DOUBTS if outcome == "wrong" else RISKS
        return "warned" if codes & foreseen else "missed"

    def results(self, model: Path, original: Path) -> dict[str, str]:
        results = {}
        for library, outcome in self.outcomes(model, original).items():
            result = self.judge(model, library, outcome)
            is_unexplained = result == "missed" and outcome == "wrong"
            if is_unexplained and self.only_rounds(model, original, library):
                result = "rounding"
            if result in FAULTS:
                print(f"{result}: {model.name}, {library}: {outcome}", flush=True)
            results[library] = result
        return results


@cache
def trial_of_this_process(programs: Path, preflite: Path) -> Trial:
    return Trial(programs, preflite)


def results_of(programs: Path, preflite: Path, model: Path, original: Path) -> dict[str, str]:
    return trial_of_this_process(programs, preflite).results(model, original)


def print_table(title: str, rows: list[dict[str, str]]) -> None:
    print(f"\n| {len(rows)} {title} | {' | '.join(RESULTS)} |")
    for library in TARGETS:
        tally = Counter(row[library] for row in rows)
        print(f"| {library} | {' | '.join(str(tally[result]) for result in RESULTS)} |")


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

    judge = partial(results_of, options.programs, options.preflite)
    with ProcessPoolExecutor() as pool:
        of_models = list(pool.map(judge, models, models))
        sound = [model for model, row in zip(models, of_models) if set(row.values()) == {"passed"}]
        chance = random.Random(options.round)
        originals = chance.choices(sound, k=options.changes)
        changed = [change_a_byte(model, folder / "changed", chance) for model in originals]
        of_changes = list(pool.map(judge, changed, originals))

    print_table("models", of_models)
    print_table("changes", of_changes)
    sys.exit(any(FAULTS.intersection(row.values()) for row in of_models + of_changes))


if __name__ == "__main__":
    main()
