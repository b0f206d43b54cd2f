"""Random small Keras models, of the layers and ops that people put on microcontrollers."""

import random
from collections.abc import Callable
from typing import Any

import tensorflow as tf

Tensor = Any
Step = Callable[[Tensor], Tensor]
VOCABULARY = 12


class Stack:
    """Picks layers that fit a tensor's rank. `keras` is the module of Keras 2 or 3."""

    def __init__(self, keras: Any, chance: random.Random) -> None:
        self.keras = keras
        self.layers = keras.layers
        self.chance = chance
        self.names: list[str] = []

    def pick(self, *choices: Any) -> Any:
        return self.chance.choice(choices)

    def op(self, function: Step) -> Any:
        return self.layers.Lambda(function)

    def weighted(self) -> dict[str, Any]:
        return {
            "activation": self.pick(None, None, "relu", "relu", "relu6", "tanh"),
            "use_bias": self.pick(True, True, False),
            "bias_initializer": "random_normal",
        }

    def window(self) -> dict[str, Any]:
        stride, dilation = self.pick((1, 1), (1, 1), (2, 1), (3, 1), (1, 2))
        return {
            "kernel_size": self.pick(1, 2, 3, 3, 5),
            "strides": stride,
            "dilation_rate": dilation,
            "padding": self.pick("same", "valid"),
            **self.weighted(),
        }

    def for_any_rank(self) -> dict[str, Step]:
        layers, pick, op = self.layers, self.pick, self.op
        activation = pick("elu", "sigmoid", "tanh", "softmax", "swish", "gelu", "softplus", "selu")
        function = pick(tf.abs, tf.square, tf.exp, tf.sin, tf.negative, tf.nn.log_softmax)
        merge = pick(layers.Add, layers.Subtract, layers.Multiply, layers.Maximum, layers.Average)
        reduce = pick(tf.reduce_sum, tf.reduce_mean, tf.reduce_max, tf.reduce_min)
        copies = pick(2, 3, 11)

        def branch(x: Tensor) -> Tensor:
            return layers.Dense(x.shape[-1])(x)

        return {
            "dense": layers.Dense(pick(1, 4, 6, 8), **self.weighted()),
            activation: layers.Activation(activation),
            "function": op(function),
            "relu": layers.ReLU(pick(None, 6.0, 1.0)),
            "leaky_relu": layers.LeakyReLU(),
            "prelu": layers.PReLU(alpha_initializer="random_uniform"),
            "hard_swish": op(lambda x: x * tf.nn.relu6(x + 3) * (1 / 6)),
            "batch_norm": layers.BatchNormalization(),
            "layer_norm": layers.LayerNormalization(),
            "l2_norm": op(lambda x: tf.math.l2_normalize(x, -1)),
            "merge": lambda x: merge()([x, branch(x)]),
            "add_n": lambda x: op(tf.add_n)([x, branch(x), branch(x)]),
            "divide": op(lambda x: x / (tf.abs(x) + 1)),
            "concatenate": lambda x: layers.Concatenate()([x, branch(x)] * (copies // 2) + [x]),
            "stack": lambda x: op(lambda both: tf.stack(both, 1))([x, branch(x)]),
            "split": op(lambda x: tf.subtract(*tf.split(x, 2, -1))),
            "unstack": op(lambda x: tf.stack(tf.unstack(x, axis=-1)[::-1], -1)),
            "reduce": op(lambda x: reduce(x, 1, keepdims=True)),
            "cumsum": op(lambda x: tf.cumsum(x, 1)),
            "slice": op(lambda x: x[..., ::2]),
            "reverse": op(lambda x: tf.reverse(x, [1])),
            "gather": op(lambda x: tf.gather(x, [1, 0], axis=1)),
            "pad": op(lambda x: tf.pad(x, [[0, 0]] + [[1, 0]] * (len(x.shape) - 1))),
            "flatten": layers.Flatten(),
            "reshape": layers.Reshape((-1, 2)),
            "expand": op(lambda x: tf.expand_dims(x, 2)),
            "transpose": op(lambda x: tf.transpose(x, [0, *range(len(x.shape) - 1, 0, -1)])),
        }

    def for_sequences(self) -> dict[str, Step]:
        layers, pick = self.layers, self.pick
        cell = pick(layers.LSTM, layers.LSTM, layers.GRU, layers.SimpleRNN)
        recurrent = cell(4, return_sequences=pick(True, False), unroll=pick(False, False, True))
        return {
            "conv1d": layers.Conv1D(4, **self.window()),
            "causal": layers.Conv1D(4, 2, padding="causal", dilation_rate=pick(1, 2, 4)),
            "separable1d": layers.SeparableConv1D(4, **self.window()),
            "pool1d": pick(layers.MaxPooling1D, layers.AveragePooling1D)(2),
            "global1d": pick(layers.GlobalAveragePooling1D, layers.GlobalMaxPooling1D)(),
            "up1d": layers.UpSampling1D(),
            cell.__name__.lower(): recurrent,
            "bidirectional": lambda x: layers.Bidirectional(recurrent)(x),
            "attention": lambda x: layers.MultiHeadAttention(2, 2)(x, x),
            "dot": lambda x: layers.Dot(-1)([x, x]),
        }

    def for_images(self) -> dict[str, Step]:
        layers, pick, op = self.layers, self.pick, self.op
        pool = pick(layers.MaxPooling2D, layers.AveragePooling2D)
        undilated = {**self.window(), "dilation_rate": 1}

        def excite(x: Tensor) -> Tensor:
            means = layers.GlobalAveragePooling2D(keepdims=True)(x)
            return layers.Multiply()(
                [x, layers.Conv2D(x.shape[-1], 1, activation="sigmoid")(means)]
            )

        return {
            "conv": layers.Conv2D(pick(3, 4, 8), **self.window()),
            "grouped": layers.Conv2D(4, 3, groups=2, padding="same"),
            "depthwise": layers.DepthwiseConv2D(depth_multiplier=pick(1, 2), **self.window()),
            "separable": layers.SeparableConv2D(4, **self.window()),
            "transposed": layers.Conv2DTranspose(4, **undilated),
            "pool": pool(pick(2, 3), pick(1, 2), pick("same", "valid")),
            "global": pick(layers.GlobalAveragePooling2D, layers.GlobalMaxPooling2D)(),
            "up": layers.UpSampling2D(interpolation=pick("nearest", "bilinear")),
            "crop": layers.Cropping2D(1),
            "mirror": op(lambda x: tf.pad(x, [[0, 0], [1, 1], [1, 1], [0, 0]], "REFLECT")),
            "to_depth": op(lambda x: tf.nn.space_to_depth(x, 2)),
            "to_space": op(lambda x: tf.nn.depth_to_space(x, 2)),
            "excite": excite,
        }

    def grow(self, x: Tensor) -> Tensor:
        """Adds a layer, or none if the one that it picks does not fit."""
        special = {3: self.for_sequences, 4: self.for_images}.get(len(x.shape), self.for_any_rank)
        name, step = self.pick(*self.pick(special, self.for_any_rank)().items())
        try:
            result = step(x)
        except (ValueError, NotImplementedError):
            return x
        if not all(size is not None and size > 0 for size in result.shape[1:]):
            return x
        self.names.append(name)
        return result

    def model(self, batch_size: int | None) -> Any:
        side, depth = self.pick(6, 8, 9), self.pick(1, 2, 4, 4, 20)
        shape = self.pick((side, side, depth), (side, side, depth), (side, depth), (2 * side,))
        takes_words = len(shape) == 1 and self.pick(True, False, False)
        x = source = self.keras.Input(shape, batch_size, dtype="int32" if takes_words else None)
        if takes_words:
            self.names.append("embedding")
            x = self.layers.Embedding(VOCABULARY, 4)(x)
        length = self.pick(2, 3, 4)
        while len(self.names) < length:
            x = self.grow(x)
        return self.keras.Model(source, x)
