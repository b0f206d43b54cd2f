"""Tells wrong numbers from a step of rounding that later layers have magnified."""

import copy
import tempfile
from pathlib import Path
from typing import Any

import flatbuffers
from runs import Tflm, agree, run_tensorflow
from tensorflow.lite.python import schema_py_generated as schema


def save(model: Any, path: Path) -> Path:
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    path.write_bytes(builder.Output())
    return path


def unchain(graph: Any) -> None:
    """Makes each node read a new input of the graph, in place of each of the graph's outputs."""
    copies = {index: len(graph.tensors) + at for at, index in enumerate(graph.outputs)}
    graph.tensors += [copy.copy(graph.tensors[index]) for index in copies]
    graph.inputs = [*graph.inputs, *copies.values()]
    for node in graph.operators:
        node.inputs = [copies.get(index, index) for index in node.inputs]


def each_node_agrees(path: Path, feeds: Path, runner: Tflm) -> bool:
    """Whether TensorFlow gets TFLM's result at every node, given TFLM's own inputs to that node."""
    model = schema.ModelT.InitFromPackedBuf(path.read_bytes())
    model.signatureDefs = []
    graph = model.subgraphs[0]
    graph.outputs = sorted({index for node in graph.operators for index in node.outputs})
    with tempfile.TemporaryDirectory() as work:
        found = runner.run(save(model, Path(work, "every-tensor")), feeds).outputs
        if found is None:
            return False
        unchain(graph)
        all_feeds = Path(work, "feeds")
        lines = [*feeds.read_text().split(), *(output.stored.tobytes().hex() for output in found)]
        all_feeds.write_text("\n".join(lines))
        answers = run_tensorflow(save(model, Path(work, "unchained")), all_feeds)
    # Each of TensorFlow's two sets of kernels has faults of its own.
    return all(
        any(agree([output], [answer[at]]) for answer in answers) for at, output in enumerate(found)
    )
