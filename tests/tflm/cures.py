"""Tries each cure that `preflite check` gives for a trap of Keras, by converting and running."""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import keras
import tensorflow as tf
import tf_keras
from convert import converter_for, save
from keras_layers import VOCABULARY
from runs import TARGETS
from trial import Trial

IMAGE = (8, 8, 4)
SEQUENCE = (5, 4)


@dataclass(frozen=True)
class Recipe:
    """A model, and how it is converted. `layers` gets the `layers` module of `module`."""

    layers: Callable[[Any], list[Any]]
    shape: tuple[int, ...] = IMAGE
    mode: str = "float"
    module: Any = keras
    batch_size: int | None = 1
    dtype: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    float_ops: tuple[str, ...] = ()

    def convert(self, path: Path) -> Path:
        self.module.utils.set_random_seed(0)
        x = source = self.module.Input(self.shape, self.batch_size, dtype=self.dtype)
        for layer in self.layers(self.module.layers):
            x = layer(x)
        model = self.module.Model(source, x)
        converter = converter_for(model, self.mode)
        for name, value in self.settings.items():
            setattr(converter, name, value)
        save(path, self.keeping_floats(converter) if self.float_ops else converter.convert(), model)
        return path

    def keeping_floats(self, converter: Any) -> Any:
        debugger = tf.lite.experimental.QuantizationDebugger(
            converter=converter,
            debug_dataset=converter.representative_dataset,
            debug_options=tf.lite.experimental.QuantizationDebugOptions(
                denylisted_ops=list(self.float_ops)
            ),
        )
        return debugger.get_nondebug_quantized_model()


@dataclass(frozen=True)
class Cure:
    trap: Recipe
    words: str  # The fix for the trap must have them.
    change: dict[str, Any]  # What they mean for the recipe.
    library: str = "reference"


def ops(*functions: Callable[[Any], Any]) -> Callable[[Any], list[Any]]:
    return lambda layers: [layers.Lambda(function) for function in functions]


def layer(name: str, *arguments: Any, **options: Any) -> Callable[[Any], list[Any]]:
    return lambda layers: [getattr(layers, name)(*arguments, **options)]


def between_layers(function: Callable[[Any], Any]) -> Callable[[Any], list[Any]]:
    return lambda layers: [layers.Conv2D(4, 1), layers.Lambda(function), layers.Conv2D(4, 1)]


def both_ways(unroll: bool) -> Callable[[Any], list[Any]]:
    return lambda layers: [layers.Bidirectional(layers.LSTM(4, unroll=unroll))]


def cures_of_shapes() -> dict[str, Cure]:
    dilated = Recipe(layer("Conv2D", 4, 3, dilation_rate=2, padding="same"), batch_size=None)
    reshaped = Recipe(layer("Dense", 6), SEQUENCE, batch_size=None)
    cures = {
        "dilated": Cure(dilated, "batch_size=1", {"batch_size": 1}),
        "dilated_int8": Cure(replace(dilated, mode="int8"), "batch_size=1", {"batch_size": 1}),
        "dense_over_sequence": Cure(reshaped, "batch_size=1", {"batch_size": 1}),
    }
    for cell in ("LSTM", "GRU", "SimpleRNN"):
        unrolled = {"layers": layer(cell, 4, unroll=True)}
        looped = Recipe(layer(cell, 4, return_sequences=True), SEQUENCE)
        cures[cell.lower()] = Cure(looped, "unroll=True", unrolled)
    fused = Recipe(both_ways(unroll=False), SEQUENCE, "int8", tf_keras)
    cures["bidirectional"] = Cure(fused, "unroll=True", {"layers": both_ways(unroll=True)})
    return cures


def cures_of_ops() -> dict[str, Cure]:
    table = [[float(word), -1.0] for word in range(VOCABULARY)]
    embedding = Recipe(layer("Embedding", VOCABULARY, 4), (6,), dtype="int32")
    gathered = ops(lambda x: tf.gather(table, tf.cast(x, tf.int32)))
    upsampling = Recipe(layer("UpSampling2D"))
    resized = ops(lambda x: tf.image.resize(x, (16, 16), method="nearest"))
    index = Recipe(ops(lambda x: tf.argmax(x, -1)))
    narrow_index = ops(lambda x: tf.argmax(x, -1, output_type=tf.int32))
    joined = Recipe(ops(lambda x: tf.concat([x] * 12, -1)))
    joined_twice = ops(lambda x: tf.concat([tf.concat([x] * 6, -1)] * 2, -1))
    return {
        "embedding": Cure(embedding, "tf.gather", {"layers": gathered}),
        "embedding_in_keras_2": Cure(embedding, "tf_keras", {"module": tf_keras}),
        "upsampling": Cure(upsampling, "tf.image.resize", {"layers": resized}),
        "upsampling_in_keras_2": Cure(upsampling, "tf_keras", {"module": tf_keras}),
        "arg_max": Cure(index, "output_type=tf.int32", {"layers": narrow_index}),
        "concatenation": Cure(joined, "at most 10", {"layers": joined_twice}),
    }


def cures_of_quantization() -> dict[str, Cure]:
    per_tensor = "_experimental_disable_per_channel_quantization_for_dense_layers"
    bias_type = "_experimental_full_integer_quantization_bias_type"
    dense = Recipe(layer("Dense", 6), (16,), "16x8")
    depthwise = layer("DepthwiseConv2D", 3, bias_initializer="random_normal")
    product = Recipe(ops(lambda x: tf.matmul(x[0], x[0], transpose_b=True)), SEQUENCE, "int8")
    batched = ops(lambda x: tf.matmul(x, x, transpose_b=True))
    exponential = Recipe(between_layers(tf.exp), mode="int8")
    mirrored = between_layers(lambda x: tf.pad(x, [[0, 0]] + [[1, 1]] * 3, "REFLECT"))
    in_int8 = {"mode": "int8"}
    return {
        "exp": Cure(exponential, 'denylisted_ops=["EXP"]', {"float_ops": ("EXP",)}),
        "exp_16x8": Cure(
            replace(exponential, mode="16x8"),
            "quantize to int8, and keep",
            {**in_int8, "float_ops": ("EXP",)},
        ),
        "mirror_pad": Cure(Recipe(mirrored, mode="16x8"), "quantize to int8 in place", in_int8),
        "dense_16x8": Cure(dense, per_tensor, {"settings": {per_tensor: True}}, "cmsis_nn"),
        "dense_16x8_on_esp": Cure(dense, per_tensor, {"settings": {per_tensor: True}}, "esp_nn"),
        "int32_bias": Cure(
            Recipe(depthwise, mode="16x8", settings={bias_type: tf.int32}),
            bias_type,
            {"settings": {}},
        ),
        "computed_weights": Cure(product, "rank 3", {"layers": batched}),
    }


def cures_of_transposed_convolutions() -> dict[str, Cure]:
    def transposed(size: int, **options: Any) -> Callable[[Any], list[Any]]:
        return layer("Conv2DTranspose", 4, size, 2, bias_initializer="random_normal", **options)

    uneven = Recipe(transposed(5, padding="same"), mode="int8")
    cropped = {"layers": lambda layers: [*transposed(5)(layers), layers.Cropping2D(((1, 2),) * 2)]}
    fused = Recipe(transposed(2, activation="relu"), mode="16x8")
    leaky = {"layers": lambda layers: [*transposed(2)(layers), layers.LeakyReLU()]}
    unbiased = Recipe(transposed(2, use_bias=False), mode="16x8")
    return {
        "uneven_padding": Cure(uneven, 'padding="valid"', cropped, "cmsis_nn"),
        "long_kernel": Cure(
            uneven, "kernel_size", {"layers": transposed(3, padding="same")}, "cmsis_nn"
        ),
        "fused_activation": Cure(fused, "LeakyReLU", leaky, "cmsis_nn"),
        "no_bias": Cure(unbiased, "use_bias=True", {"layers": transposed(2)}, "cmsis_nn"),
    }


def errors_in(model: Path, library: str, preflite: Path) -> list[dict[str, Any]]:
    command: list[str | Path] = [preflite, "check", model, "--json", "--target", TARGETS[library]]
    findings = json.loads(subprocess.run(command, capture_output=True).stdout)["findings"]
    return [finding for finding in findings if finding["severity"] == "error"]


def fault_of(cure: Cure, trial: Trial, stem: Path) -> str:
    """What is wrong with the cure; or ""."""
    trap = cure.trap.convert(Path(f"{stem}.tflite"))
    if trial.outcomes(trap, trap)[cure.library] == "right":
        return "TFLM runs the trap"
    fixes = {error["fix"] for error in errors_in(trap, cure.library, trial.preflite)}
    if not any(cure.words in fix for fix in fixes):
        return f"the fixes are {fixes}"
    cured = replace(cure.trap, **cure.change).convert(Path(f"{stem}_cured.tflite"))
    if errors := errors_in(cured, cure.library, trial.preflite):
        return f"once cured, {errors[0]['message']}"
    outcome = trial.outcomes(cured, cured)[cure.library]
    return "" if outcome == "right" else f"once cured, its outcome is {outcome}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of the runners")
    parser.add_argument("preflite", type=Path)
    parser.add_argument("work", type=Path, help="a folder for the models, outside the checkout")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    trial = Trial(options.programs, options.preflite)
    cures = (
        cures_of_shapes()
        | cures_of_ops()
        | cures_of_quantization()
        | cures_of_transposed_convolutions()
    )
    faults = []
    for name, cure in cures.items():
        faults.append(fault_of(cure, trial, options.work / name))
        print(f"cure of {name}: {faults[-1] or 'it works'}", flush=True)
    sys.exit(any(faults))


if __name__ == "__main__":
    main()
