"""Trains and converts a model's history, and holds the gate to what an app makes of each version.

A version must fail `diff --fail-on error` exactly if it breaks the app, which runs it on
TensorFlow's interpreter. Usage: history.py PREFLITE [FOLDER_TO_KEEP]
"""

import contextlib
import io
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

LABELS = ("top", "middle", "bottom")
Arrays = dict[str, Any]


def samples(seed: int, count: int) -> tuple[Arrays, Any, Any]:
    """An image whose brightest band is its kind, and two readings whose difference is a mood."""
    random = np.random.default_rng(seed)
    kinds, moods = random.integers(0, 3, (2, count))
    image = random.uniform(0, 0.5, (count, 6, 6, 1))
    image += 0.5 * (np.arange(6) // 2 == kinds[:, None])[:, :, None, None]
    right = random.uniform(-1, 1, (count, 3))
    left = right + np.eye(3)[moods] + random.normal(0, 0.1, (count, 3))
    inputs = {"image": image, "left": left, "right": right}
    return {key: value.astype("float32") for key, value in inputs.items()}, kinds, moods


@dataclass(frozen=True)
class Recipe:
    """How one version is trained and exported."""

    seed: int = 0
    steps: int = 120
    calibration: int = 0
    width: int = 8
    blocks: int = 1
    quantized: bool = True
    integer_ends: bool = True
    activation: str = "relu"
    signature: str = "serving_default"
    image_key: str = "image"
    pixel_range: float = 1
    swaps_readings: bool = False
    swaps_heads: bool = False
    gives_logits: bool = False
    damage: str = ""
    labels: tuple[str, ...] = LABELS


class Network:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        random, width = np.random.default_rng(recipe.seed), recipe.width
        shapes = {"stem": (3, 3, 1, 4), "mix": (19, width), "kind": (width, 3), "mood": (width, 3)}
        shapes |= {f"block{at}": (width, width) for at in range(recipe.blocks)}
        self.weights = {
            name: tf.Variable(random.normal(0, 0.3, shape), dtype="float32")
            for name, shape in shapes.items()
        }
        self.biases = {
            name: tf.Variable(tf.fill(shape[-1:], 0.1)) for name, shape in shapes.items()
        }

    def dense(self, name: str, value: Any) -> Any:
        return tf.nn.bias_add(value @ self.weights[name], self.biases[name])

    def logits(self, image: Any, left: Any, right: Any) -> list[Any]:
        stem = tf.nn.bias_add(
            tf.nn.conv2d(image, self.weights["stem"], 2, "VALID"), self.biases["stem"]
        )
        value = tf.concat([tf.reshape(tf.nn.relu(stem), [-1, 16]), left - right], 1)
        value = getattr(tf.nn, self.recipe.activation)(self.dense("mix", value))
        for at in range(self.recipe.blocks):
            value += tf.nn.relu(self.dense(f"block{at}", value))
        return [self.dense("kind", value), self.dense("mood", value)]

    def train(self) -> None:
        inputs, *answers = samples(self.recipe.seed, 256)
        variables = [*self.weights.values(), *self.biases.values()]

        def step() -> None:
            with tf.GradientTape() as tape:
                losses = map(
                    tf.nn.sparse_softmax_cross_entropy_with_logits, answers, self.logits(**inputs)
                )
                loss = sum(map(tf.reduce_mean, losses))
            for variable, gradient in zip(
                variables, tf.clip_by_global_norm(tape.gradient(loss, variables), 1)[0]
            ):
                variable.assign_sub(0.2 * gradient)

        compiled = tf.function(step, autograph=False)
        for _ in range(self.recipe.steps):
            compiled()
        if self.recipe.damage == "diverged":
            self.weights["kind"][0, 0].assign(np.nan)
        if self.recipe.damage == "dead":
            self.weights["mix"].assign(0 * self.weights["mix"] - 1e-3)
            self.biases["mix"].assign(tf.fill([self.recipe.width], -1.0))
        self.weights["stem"].assign(self.weights["stem"] / self.recipe.pixel_range)

    def serve(self, image: Any, left: Any, right: Any) -> Arrays:
        heads = self.logits(
            image, *((right, left) if self.recipe.swaps_readings else (left, right))
        )
        heads = heads if self.recipe.gives_logits else [tf.nn.softmax(head) for head in heads]
        return dict(zip(("mood", "kind") if self.recipe.swaps_heads else ("kind", "mood"), heads))


def export(recipe: Recipe, path: Path) -> None:
    network, module = Network(recipe), tf.Module()
    network.train()
    module.variables_kept = [*network.weights.values(), *network.biases.values()]
    shapes = {recipe.image_key: (1, 6, 6, 1), "left": (1, 3), "right": (1, 3)}
    specs = [tf.TensorSpec(shape, name=key) for key, shape in shapes.items()]
    serve = tf.function(network.serve, autograph=False).get_concrete_function(*specs)

    def calibration() -> Iterator[Arrays]:
        inputs = samples(1000 + recipe.calibration, 100)[0]
        inputs[recipe.image_key] = inputs.pop("image") * recipe.pixel_range
        return ({key: value[at : at + 1] for key, value in inputs.items()} for at in range(100))

    with tempfile.TemporaryDirectory() as saved:
        tf.saved_model.save(module, saved, {recipe.signature: serve})
        converter = tf.lite.TFLiteConverter.from_saved_model(saved)
        if recipe.quantized:
            converter.optimizations = [tf.lite.Optimize.DEFAULT]
            converter.representative_dataset = calibration
        if recipe.quantized and recipe.integer_ends:
            converter.inference_input_type = converter.inference_output_type = tf.int8
        with contextlib.redirect_stdout(io.StringIO()):
            path.write_bytes(converter.convert())
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("labels.txt", "\n".join(recipe.labels))


class App:
    """It assumes the first version's keys, types, ops and labels, but not its scales."""

    def __init__(self, first: Path) -> None:
        interpreter = tf.lite.Interpreter(str(first))
        self.type = interpreter.get_input_details()[0]["dtype"]
        self.ops = self.ops_of(interpreter)

    @staticmethod
    def ops_of(interpreter: Any) -> set[str]:
        return {op["op_name"] for op in interpreter._get_ops_details()} - {"DELEGATE"}

    def fill(self, value: Any, details: Arrays) -> Any:
        scale, zero_point = details["quantization"]
        return (
            np.clip(np.round(value / scale + zero_point), -128, 127) if scale else value
        ).astype(self.type)

    def fault_with(self, model: Path) -> str:
        """How the app breaks, or "" if it works."""
        if zipfile.ZipFile(model).read("labels.txt").decode().split() != list(LABELS):
            return "it shows the wrong labels"
        inputs, *answers = samples(2000, 100)
        try:
            interpreter = tf.lite.Interpreter(str(model))
            interpreter.allocate_tensors()
            run = interpreter.get_signature_runner("serving_default")
            ends = run.get_input_details() | run.get_output_details()
            results = [
                run(
                    **{
                        key: self.fill(value[at : at + 1], ends[key])
                        for key, value in inputs.items()
                    }
                )
                for at in range(100)
            ]
        except (KeyError, RuntimeError, ValueError) as error:
            return f"it stops: {str(error)[:40]}"
        for key, right in zip(("kind", "mood"), answers):
            scale, zero_point = ends[key]["quantization"]
            scores = (
                np.concatenate([result[key] for result in results]).astype(float) - zero_point
            ) * (scale or 1)
            if not np.allclose(scores.sum(1), 1, atol=0.05):
                return f"its {key} is no probability"
            if np.mean(scores.argmax(1) == right) < 0.85:
                return f"its {key} is wrong"
        return "" if self.ops_of(interpreter) <= self.ops else "its resolver lacks an op"


INT8, FLOAT = Recipe(), Recipe(quantized=False)
RETRAINED = replace(INT8, seed=1, calibration=1)
# Each has the recipe of the first version, its own, and the verdict that is true of it.
HISTORY: dict[str, tuple[Recipe, Recipe, str]] = {
    "converted again": (INT8, INT8, "same"),
    "calibrated again": (INT8, replace(INT8, calibration=1), "retrained"),
    "trained longer": (INT8, replace(INT8, steps=200), "retrained"),
    "trained afresh": (INT8, RETRAINED, "retrained"),
    "trained afresh in floats": (FLOAT, replace(FLOAT, seed=1), "retrained"),
    "wider": (INT8, replace(RETRAINED, width=12), "structure"),
    "deeper": (INT8, replace(RETRAINED, blocks=2), "structure"),
    "with a new op": (INT8, replace(RETRAINED, activation="leaky_relu"), "structure"),
    "with float ends": (INT8, replace(RETRAINED, integer_ends=False), "interface"),
    "with logits": (INT8, replace(RETRAINED, gives_logits=True), "interface"),
    "with its heads swapped": (INT8, replace(INT8, swaps_heads=True), "interface"),
    "tuned with its heads swapped": (INT8, replace(INT8, steps=200, swaps_heads=True), "interface"),
    "with its readings swapped": (INT8, replace(RETRAINED, swaps_readings=True), "interface"),
    "with a key renamed": (INT8, replace(RETRAINED, image_key="frame"), "interface"),
    "with its signature renamed": (INT8, replace(RETRAINED, signature="classify"), "interface"),
    "for pixels up to 255": (INT8, replace(RETRAINED, pixel_range=255), "interface"),
    "with its labels sorted": (INT8, replace(RETRAINED, labels=tuple(sorted(LABELS))), "interface"),
    "diverged": (FLOAT, replace(FLOAT, seed=1, damage="diverged"), "retrained"),
    "with a dead layer": (INT8, replace(RETRAINED, damage="dead"), "retrained"),
}


def preflite(*words: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.argv[1], *map(str, words)], capture_output=True, text=True)


def try_history(folder: Path) -> list[str]:
    """Returns the versions that the gate got wrong."""
    firsts = {INT8: folder / "first.tflite", FLOAT: folder / "first in floats.tflite"}
    for recipe, path in firsts.items():
        export(recipe, path)
        preflite("contract", path, "-o", path.with_suffix(".contract"))
    wrong = []
    for name, (first, recipe, true_verdict) in HISTORY.items():
        old, new = firsts[first], folder / f"{name}.tflite"
        export(recipe, new)
        fault = App(old).fault_with(new)
        diff = preflite("diff", old, new, "--fail-on", "error", "--json")
        verdict = json.loads(diff.stdout)["verdict"]
        gate = preflite("gate", new, "--contract", old.with_suffix(".contract"), "--check")
        print(f"{name:30} {verdict:10} diff {diff.returncode}, contract {gate.returncode}  {fault}")
        if (
            diff.returncode != bool(fault)
            or verdict != true_verdict
            or gate.returncode > bool(fault)
        ):
            wrong.append(name)
    return wrong


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        wrong = try_history(Path(sys.argv[2] if len(sys.argv) > 2 else folder))
    if wrong:
        sys.exit(f"the gate is wrong about the model {', '.join(wrong)}")


if __name__ == "__main__":
    main()
