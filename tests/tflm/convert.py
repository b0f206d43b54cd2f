"""Converts a random Keras model for each seed, with the settings that people use."""

import argparse
import random
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf
import tf_keras
from keras_layers import VOCABULARY, Stack
from numpy.typing import NDArray
from runs import feeds_of

SIXTEEN_BY_EIGHT = tf.lite.OpsSet.EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8
# Each mode's ops, and the type of its inputs and outputs.
INTEGER_MODES = {
    "int8": (tf.lite.OpsSet.TFLITE_BUILTINS_INT8, tf.int8),
    "fallback": (tf.lite.OpsSet.TFLITE_BUILTINS, tf.float32),
    "16x8": (SIXTEEN_BY_EIGHT, tf.int16),
}
MODES = ["float", "float", "int8", "int8", "int8", "fallback", "16x8", "16x8", "dynamic-range"]
CALIBRATION_INPUTS = 8


def inputs_for(model: Any) -> list[NDArray[Any]]:
    source = model.inputs[0]
    shape = (CALIBRATION_INPUTS, 1, *source.shape[1:])
    chance = np.random.default_rng(0)
    if source.dtype == "int32":
        return list(chance.integers(0, VOCABULARY, shape, np.int32))
    return list(chance.normal(0.5, 1, shape).astype(np.float32))


def converter_for(model: Any, mode: str) -> Any:
    converter = tf.lite.TFLiteConverter.from_keras_model(model)
    if mode != "float":
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
    if mode in INTEGER_MODES:
        ops, outer_type = INTEGER_MODES[mode]
        converter.representative_dataset = lambda: ([one] for one in inputs_for(model))
        converter.target_spec.supported_ops = [ops]
        converter.inference_output_type = outer_type
        if model.inputs[0].dtype != "int32":
            converter.inference_input_type = outer_type
    return converter


def save(path: Path, converted: bytes, model: Any) -> None:
    """Writes the model, and beside it some of its calibration inputs, as run.cc reads them."""
    details = tf.lite.Interpreter(model_content=converted).get_input_details()[0]
    scale, zero_point = details["quantization"]
    for feeds, values in zip(feeds_of(path), inputs_for(model)):
        if scale:
            limits = np.iinfo(details["dtype"])
            values = (np.round(values / scale) + zero_point).clip(limits.min, limits.max)
        feeds.write_text(values.astype(details["dtype"]).tobytes().hex() + "\n")
    path.with_suffix(".tflite").write_bytes(converted)


def convert(seed: int, folder: Path) -> None:
    chance = random.Random(seed)
    module = chance.choice([keras, tf_keras])
    batch_size = chance.choice([None, 1, 1])
    mode = chance.choice(MODES)
    module.backend.clear_session()
    module.utils.set_random_seed(seed)
    stack = Stack(module, chance)
    model = stack.model(batch_size)
    name = "-".join([str(seed), module.__name__, f"batch_{batch_size}", mode, *stack.names])
    save(folder / name, converter_for(model, mode).convert(), model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("seeds", type=int, nargs="+")
    options = parser.parse_args()
    for seed in options.seeds:
        try:
            convert(seed, options.folder)
        except Exception as error:  # The converter refuses some models, in many ways.
            print(f"seed {seed} has no model: {type(error).__name__}", flush=True)


if __name__ == "__main__":
    main()
