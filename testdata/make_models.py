"""Writes the models in this folder with TensorFlow's converter (2.19), and expected.json with
what TensorFlow's own interpreter reads in them. The weights are seeded noise, never trained.

    python testdata/make_models.py
"""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

HERE = Path(__file__).parent
SPECTROGRAM = [1, 16, 12, 1]


def noise(seed: int, *shape: int) -> Any:
    return np.random.default_rng(seed).normal(0, 0.3, shape).astype(np.float32)


def keyword_net(head_gain: float = 1.0, leaky: bool = False) -> Callable[[Any], Any]:
    """The layers of a keyword spotter. The options stand for a retraining and a redesign."""

    def net(spectrogram: Any) -> Any:
        with tf.name_scope("stem"):
            x = tf.nn.conv2d(spectrogram, noise(1, 3, 3, 1, 8), 2, "SAME")
            x = tf.nn.relu(x + noise(2, 8))
        if leaky:
            x = tf.nn.leaky_relu(x)
        with tf.name_scope("block"):
            x = tf.nn.depthwise_conv2d(x, noise(3, 3, 3, 8, 1), [1, 1, 1, 1], "SAME")
            x = tf.nn.relu(x + noise(4, 8))
        with tf.name_scope("head"):
            x = tf.matmul(tf.reshape(x, [1, 384]), noise(5, 384, 4) * head_gain) + noise(6, 4)
        return tf.nn.softmax(x, name="scores")

    return net


def calibration() -> Iterator[list[Any]]:
    for seed in range(16):
        yield [noise(100 + seed, *SPECTROGRAM)]


def sparse_net(x: Any) -> Any:
    weights = noise(7, 16, 8)
    weights[np.random.default_rng(8).random((16, 8)) < 0.8] = 0
    return tf.matmul(x, weights)


def loop_net(x: Any) -> Any:
    def body(count: Any, value: Any) -> tuple[Any, Any]:
        return count + 1, tf.tanh(value)

    return tf.while_loop(lambda count, _: count < 3, body, [0, x])[1]


def flex_net(x: Any) -> Any:
    return tf.nn.gelu(tf.math.erf(x, name="erf"))


def convert(net: Callable[[Any], Any], shape: list[int], **settings: Any) -> bytes:
    module = tf.Module()
    module.net = tf.function(net, input_signature=[tf.TensorSpec(shape, name="input")])
    converter = tf.lite.TFLiteConverter.from_concrete_functions(
        [module.net.get_concrete_function()], module
    )
    for name, value in settings.items():
        target = converter.target_spec if name.startswith("supported_") else converter
        setattr(target, name, value)
    return bytes(converter.convert())


def models() -> dict[str, bytes]:
    optimize = [tf.lite.Optimize.DEFAULT]
    int8 = {
        "optimizations": optimize,
        "representative_dataset": calibration,
        "supported_ops": [tf.lite.OpsSet.TFLITE_BUILTINS_INT8],
        "inference_input_type": tf.int8,
        "inference_output_type": tf.int8,
        "_experimental_disable_per_channel_quantization_for_dense_layers": True,
    }
    flex = [tf.lite.OpsSet.TFLITE_BUILTINS, tf.lite.OpsSet.SELECT_TF_OPS]
    return {
        "keyword_int8": convert(keyword_net(), SPECTROGRAM, **int8),
        "keyword_int8_retrained": convert(keyword_net(head_gain=3), SPECTROGRAM, **int8),
        "keyword_int8_leaky": convert(keyword_net(leaky=True), SPECTROGRAM, **int8),
        "keyword_hybrid": convert(keyword_net(), SPECTROGRAM, optimizations=optimize),
        "keyword_float16": convert(
            keyword_net(), SPECTROGRAM, optimizations=optimize, supported_types=[tf.float16]
        ),
        "keyword_appended": convert(
            keyword_net(), SPECTROGRAM, _experimental_use_buffer_offset=True
        ),
        "sparse": convert(
            sparse_net, [1, 16], optimizations=[tf.lite.Optimize.EXPERIMENTAL_SPARSITY]
        ),
        "loop": convert(loop_net, [1, 4]),
        "flex": convert(flex_net, [1, 4], supported_ops=flex),
    }


def read_back(model: bytes) -> dict[str, Any]:
    """The main subgraph's ops and tensors, and the sum of each tensor that can be read unrun."""
    interpreter = tf.lite.Interpreter(
        model_content=model,
        experimental_op_resolver_type=tf.lite.experimental.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
    )
    tensors = []
    for details in interpreter.get_tensor_details():
        quantization = details["quantization_parameters"]
        tensor = {
            "name": details["name"],
            "type": np.dtype(details["dtype"]).name.upper(),
            "shape": details["shape"].tolist(),
            "scales": quantization["scales"].tolist(),
            "zero_points": quantization["zero_points"].tolist(),
        }
        try:
            tensor["sum"] = float(interpreter.get_tensor(details["index"]).astype(float).sum())
        except ValueError:
            pass  # An activation has no data yet.
        tensors.append(tensor)
    return {"ops": [op["op_name"] for op in interpreter._get_ops_details()], "tensors": tensors}


def main() -> None:
    expected = []
    for name, model in models().items():
        (HERE / f"{name}.tflite").write_bytes(model)
        if name != "flex":  # Reading it needs the Flex delegate.
            expected.append(f'"{name}": {json.dumps(read_back(model))}')
    (HERE / "expected.json").write_text("{\n" + ",\n".join(expected) + "\n}\n")


if __name__ == "__main__":
    main()
