"""Holds the command's output against flatc, NumPy, TensorFlow's interpreter and an XML parser.

Usage: compare_tools.py PREFLITE PEER_PREFIX, run by the Python in that prefix.
"""

import io
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import tensorflow as tf

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
PREFLITE, PEER = sys.argv[1], Path(sys.argv[2])


def preflite(*arguments: object) -> bytes:
    return subprocess.run([PREFLITE, *map(str, arguments)], capture_output=True).stdout


def schema_text() -> str:
    """A .fbs for flatc, from the facts. flatc adds each union's tag field itself."""
    schema = json.loads((SHARED / "facts/schema.json").read_text())
    lines = ['file_identifier "TFL3";']
    for name, enum in schema["enums"].items():
        lines.append(f"enum {name}:{enum['type']} {{{','.join(enum['values'])}}}")
    lines += [f"union {name} {{{','.join(tags)}}}" for name, tags in schema["unions"].items()]
    for name, fields in schema["tables"].items():
        tags = {field["name"] + "_type" for field in fields if field["type"] in schema["unions"]}
        lines.append(f"table {name} {{")
        for field in (field for field in fields if field["name"] not in tags):
            default = json.dumps(field.get("default", "")).strip('"')
            suffix = ("=" + default if default else "") + " (deprecated)" * ("deprecated" in field)
            lines.append(f"{field['name']}:{field['type']}{suffix};")
        lines.append("}")
    return "\n".join([*lines, "root_type Model;"])


def same(ours: Any, theirs: Any) -> bool:
    if isinstance(ours, dict):
        return list(ours) == list(theirs) and all(same(ours[key], theirs[key]) for key in ours)
    if isinstance(ours, list):
        return ours == theirs or (len(ours) == len(theirs) and all(map(same, ours, theirs)))
    if isinstance(theirs, float):  # flatc prints six decimals.
        return math.isclose(float(ours), theirs, rel_tol=1e-6, abs_tol=1e-6)
    return bool(ours == theirs)


def check_dumps(models: list[Path], work: Path) -> None:
    (work / "schema.fbs").write_text(schema_text())
    flatc = [PEER / "bin/flatc", "--json", "--strict-json", "--defaults-json", "--no-warnings"]
    for model in models:
        command = [*flatc, "-o", work, work / "schema.fbs", "--", model]
        subprocess.run(list(map(str, command)), check=True)
        theirs = json.loads((work / f"{model.stem}.json").read_text())
        assert same(json.loads(preflite("dump", model)), theirs), model
    print(f"dump agrees with flatc on {len(models)} models")


def check_weights(model: Path, index: int, stored: Any, quantization: dict[str, Any]) -> None:
    raw = np.load(io.BytesIO(preflite("weights", model, index, "--npy")))
    assert raw.dtype == stored.dtype and np.array_equal(raw, stored), (model, index)
    if len(quantization["scales"]):
        shape = [1] * stored.ndim
        shape[quantization["quantized_dimension"]] = -1
        steps = stored.astype(float) - quantization["zero_points"].reshape(shape)
        stored = steps * quantization["scales"].reshape(shape)
    real = np.load(io.BytesIO(preflite("weights", model, index, "--npy", "--dequantize")))
    assert np.array_equal(real, stored.astype(real.dtype)), (model, index)


def check_tensors(model: Path) -> None:
    kernels = tf.lite.experimental.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    interpreter = tf.lite.Interpreter(str(model), experimental_op_resolver_type=kernels)
    nodes = interpreter._get_ops_details()
    dense = {n["inputs"][0]: n["outputs"][0] for n in nodes if n["op_name"] == "DENSIFY"}
    if dense:
        interpreter.allocate_tensors()
        interpreter.invoke()
    tensors = json.loads(preflite("inspect", model, "--json", "--tensors"))["tensors"]
    scales = json.loads(preflite("quant", model, "--json"))["rows"]
    for theirs in interpreter.get_tensor_details():
        index, quantization = theirs["index"], theirs["quantization_parameters"]
        if index >= len(tensors) or tensors[index]["subgraph"] != 0:
            continue  # A kernel's own temporary.
        rows = [row for row in scales if (row["subgraph"], row["tensor_index"]) == (0, index)]
        assert tensors[index]["shape"] == theirs["shape"].tolist(), (model, index)
        assert [np.float32(row["scale"]) for row in rows] == list(quantization["scales"])
        assert [row["zero_point"] for row in rows] == list(quantization["zero_points"])
        if tensors[index]["data_bytes"]:
            stored = interpreter.get_tensor(dense.get(index, index))
            check_weights(model, index, stored, quantization)


def main() -> None:
    own = sorted(ROOT.glob("testdata/*.tflite"))
    converted = own + sorted(SHARED.glob("models/converted/*.tflite"))
    for model in converted:
        check_tensors(model)
    print(f"shapes, scales and weights agree with TensorFlow on {len(converted)} models")
    report = ElementTree.fromstring(preflite("gate", *own, "--no-flex-ops", "--junit", "-"))
    assert len(report.findall(".//testcase")) == len(own)
    assert len(report.findall(".//failure")) == 1
    if SHARED.is_dir():
        real = [
            model for model in SHARED.glob("models/*/*.tflite") if "subgraphs" not in model.name
        ]
        with tempfile.TemporaryDirectory() as work:
            check_dumps(own + real, Path(work))


if __name__ == "__main__":
    main()
