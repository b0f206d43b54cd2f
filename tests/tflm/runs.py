"""Runs a model on real TFLM and on TensorFlow's interpreter, and names the outcome."""

import os
import pickle
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tensorflow.lite.python.interpreter import Interpreter, OpResolverType

# Each library, and a target on which it runs the same portable C as on this machine.
TARGETS = {
    "reference": "host+reference",
    "cmsis_nn": "cortex-m3+cmsis_nn",
    "esp_nn": "esp32+esp_nn",
}
SANITIZER = "symbolize=0:detect_leaks=0:handle_segv=0:allocator_may_return_null=1"


@dataclass
class Output:
    stored: NDArray[Any]
    scale: float  # 0 if it has none.
    zero_point: int

    def reals(self) -> NDArray[np.float64]:
        with np.errstate(all="ignore"):
            return (self.stored.astype(np.float64) - self.zero_point) * (self.scale or 1)

    def agrees_with(self, right: "Output") -> bool:
        """Kernels round in different ways: 3 steps of 8 bits, 256 of 16, or 1% of a float."""
        if self.stored.size != right.stored.size:
            return False
        kind = self.stored.dtype
        with np.errstate(all="ignore"):
            found, wanted = self.reals(), right.reals()
            if kind == np.bool_:
                return bool(np.array_equal(found != 0, wanted != 0))
            if kind.kind == "f":
                largest = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
                slack = max(0.01 * largest, 1e-6, 3 * right.scale)
            else:
                limits = np.array([np.iinfo(kind).min, np.iinfo(kind).max])
                wanted = wanted.clip(*sorted(Output(limits, self.scale, self.zero_point).reals()))
                steps = 256 if kind == np.int16 else 3
                slack = max(steps * abs(self.scale) * 1.001 if self.scale else 0.5, 3 * right.scale)
            return bool(np.isclose(found, wanted, rtol=0, atol=slack, equal_nan=True).all())


Outputs = list[Output]


def agree(found: Outputs, right: Outputs) -> bool:
    return len(found) == len(right) and all(a.agrees_with(b) for a, b in zip(found, right))


@dataclass
class Run:
    head: int | None = None  # The arena's, if the tensors were allocated.
    outputs: Outputs | None = None  # None if it failed.


class Tflm:
    """The program of run.cc, linked with one kernel library."""

    def __init__(self, program: Path, arena_bytes: int, log: int = subprocess.DEVNULL) -> None:
        self.arena_bytes = arena_bytes
        self.process = subprocess.Popen(
            [program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            env={"ASAN_OPTIONS": SANITIZER},
        )

    def run(self, model: Path, feeds: Path, manner: str = "plain") -> Run:
        assert self.process.stdin and self.process.stdout
        print(model, feeds, self.arena_bytes, manner, file=self.process.stdin, flush=True)
        lines = []
        while (line := self.process.stdout.readline()) != "end\n":
            if not line:
                raise RuntimeError("the runner has died")
            lines.append(line.rstrip("\n").split(" "))
        head = int(lines[0][1]) if lines[0][0] == "allocated" else None
        if ["invoked"] not in lines:
            return Run(head)
        return Run(head, [parse_output(*words[1:]) for words in lines if words[0] == "output"])


def feeds_of(model: Path) -> list[Path]:
    """The files of a converted model's inputs. One alone may come out right by chance."""
    return [model.with_suffix(f".feeds{number}") for number in (1, 2)]


def parse_output(kind: str, scale: str, zero_point: str, digits: str) -> Output:
    dtype = np.dtype(np.sctypeDict.get(kind.lower(), np.uint8))
    data = bytes.fromhex(digits)
    stored = np.frombuffer(data, dtype, len(data) // dtype.itemsize)
    return output_of(stored, float(scale), int(zero_point))


def output_of(stored: NDArray[Any], scale: float, zero_point: int) -> Output:
    is_quantized = stored.dtype.kind in "iu" and scale != 0
    return (
        Output(stored.ravel(), scale, zero_point) if is_quantized else Output(stored.ravel(), 0, 0)
    )


def interpret(model: Path, feeds: Path, resolver: OpResolverType) -> Outputs:
    interpreter = Interpreter(
        model_content=model.read_bytes(), experimental_op_resolver_type=resolver
    )
    interpreter.allocate_tensors()
    for details, digits in zip(interpreter.get_input_details(), feeds.read_text().split("\n")):
        size = int(np.prod(details["shape"])) * np.dtype(details["dtype"]).itemsize
        data = np.resize(np.frombuffer(bytes.fromhex(digits), np.uint8), size)
        if size:
            interpreter.set_tensor(
                details["index"], data.view(details["dtype"]).reshape(details["shape"])
            )
    interpreter.invoke()
    return [
        output_of(interpreter.get_tensor(details["index"]), *details["quantization"])
        for details in interpreter.get_output_details()
    ]


def try_to_interpret(model: Path, feeds: Path, resolver: OpResolverType) -> Outputs | None:
    """None if it refuses the model. It runs in a process of its own, since it too may crash."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            signal.alarm(20)
            with open(writing, "wb") as pipe:
                pickle.dump(interpret(model, feeds, resolver), pipe)
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return pickle.loads(answer) if answer else None


def run_tensorflow(model: Path, feeds: Path) -> list[Outputs]:
    """The answers of its two sets of kernels. Each lacks some ops, and has faults of its own."""
    resolvers = OpResolverType.BUILTIN_REF, OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    answers = (try_to_interpret(model, feeds, resolver) for resolver in resolvers)
    return [answer for answer in answers if answer is not None]


def outcome_of(plain: Run, guarded: Run, answers: list[Outputs], meant: list[Outputs]) -> str:
    """See README.md. `answers` are TensorFlow's for this model, and `meant` those for its twin."""
    if (found := plain.outputs) is None:
        return "fails"
    is_meant = any(agree(found, right) for right in meant)
    if not is_meant and (answers or meant) and not any(agree(found, one) for one in answers):
        return "wrong"
    if guarded.outputs is None:
        return "overruns"
    if not agree(found, guarded.outputs):
        return "wrong"
    return "right" if is_meant or (answers and not meant) else "doubtful"
