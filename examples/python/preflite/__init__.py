"""Checks, compares and gates .tflite models, through the JSON of the preflite command.

A keyword argument is one of the command's options: `max_arena="64K"` is `--max-arena 64K`,
`fully_integer=True` is `--fully-integer`, and `for_="litert"` is `--for litert`.
"""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Union

__all__ = [
    "COMMAND",
    "Diff",
    "Finding",
    "Model",
    "Option",
    "PrefliteError",
    "Report",
    "check",
    "contract",
    "diff",
    "gate",
    "inspect",
    "memory",
    "weights",
]

COMMAND: Path = Path(__file__).parent / "bin" / ("preflite.exe" if os.name == "nt" else "preflite")

Model = Union[str, "os.PathLike[str]", bytes]
"""A file or a folder, or the bytes that a converter returns."""

Option = Union[str, float, "os.PathLike[str]", Sequence[Union[str, int, "os.PathLike[str]"]], None]
"""True gives a flag, and False or None leaves the option out."""

_OPTIONS_THAT_REPEAT = {"source", "exclude", "custom", "D", "U"}
_COULD_NOT_RUN = 2


class PrefliteError(Exception):
    """The command could not run: a file is missing or damaged, or an option is wrong."""


@dataclass(frozen=True)
class Finding:
    """Something that is wrong or worth knowing. The command's manual lists the codes."""

    severity: Literal["error", "warning", "note"]
    code: str
    message: str
    fix: str
    op: str | None
    nodes: list[int]
    subgraphs: list[int]
    cause: str | None
    model: str | None
    file: str | None
    line: int | None

    def __str__(self) -> str:
        place = f"{self.model}: " if self.model else ""
        lines = [f"{place}{self.severity}: {self.message} [{self.code}]"]
        lines += [f"  fix: {self.fix}"] if self.fix else []
        # A message may quote the model, and that must not steer a terminal.
        return "\n".join(
            "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line) for line in lines
        )


@dataclass(frozen=True)
class Report:
    """A verdict. It is true if it passed, and prints as its findings."""

    passed: bool
    findings: list[Finding]
    data: dict[str, Any] = field(repr=False)
    """All of the command's JSON."""

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings)) or "nothing found"


@dataclass(frozen=True)
class Diff(Report):
    """What changed. The verdict is None if a folder holds a model that is unreadable."""

    verdict: Literal["same", "retrained", "structure", "interface"] | None


def check(*models: Model, **options: Option) -> Report:
    """All that the runtime will refuse or get wrong."""
    return _report("check", models, options)


def gate(*models: Model, **options: Option) -> Report:
    """Holds models or folders to `contract=FILE`, and to rules given as keywords."""
    return _report("gate", models, options)


def weights(model: Model, **options: Option) -> Report:
    """The health of the weights and scales. `data["weights"]` has a row for each tensor."""
    return _report("weights", [model], options)


def diff(old: Model, new: Model, **options: Option) -> Diff:
    """Any difference fails, unless `fail_on="error"` lets a retrained model through."""
    report = _report("diff", [old, new], options)
    return Diff(report.passed, report.findings, report.data, report.data["verdict"])


def inspect(model: Model, **options: Option) -> dict[str, Any]:
    """The model's inputs, outputs, ops, sizes and metadata."""
    return _facts("inspect", [model], options)


def memory(*models: Model, **options: Option) -> dict[str, Any]:
    """The smallest arena that works, under `arena_bytes`, and what fills it."""
    return _facts("memory", models, options)


def contract(model: Model, **options: Option) -> str:
    """The text of a contract that pins the model's interface and ops."""
    return _run("contract", [model], options).stdout


def _words(name: str, value: Option) -> list[str]:
    if value is None or value is False:
        return []
    flag = "-" + name if len(name) == 1 else "--" + name.rstrip("_").replace("_", "-")
    if value is True:
        return [flag]
    items = value if isinstance(value, Sequence) and not isinstance(value, str) else [value]
    texts = [_text(item) for item in items]
    joiner = "" if len(name) == 1 else "="
    return [
        flag + joiner + text
        for text in (texts if name in _OPTIONS_THAT_REPEAT else [",".join(texts)])
    ]


def _text(value: object) -> str:
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def _run(
    command: str, models: Sequence[Model], options: dict[str, Option]
) -> subprocess.CompletedProcess[str]:
    words = [word for name, value in options.items() for word in _words(name, value)]
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for number, model in enumerate(models):
            if isinstance(model, (bytes, bytearray)):
                Path(folder, f"model{number}.tflite").write_bytes(model)
                model = Path(folder, f"model{number}.tflite")
            paths.append(os.fspath(model))
        done = subprocess.run(
            [str(COMMAND), command, *words, "--", *paths],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    # With several models, one that is unreadable is a finding among the others.
    if not done.stdout or not 0 <= done.returncode <= _COULD_NOT_RUN:
        raise PrefliteError(
            done.stderr.strip() or f"preflite ended with the status {done.returncode}"
        )
    return done


def _facts(command: str, models: Sequence[Model], options: dict[str, Option]) -> dict[str, Any]:
    done = _run(command, models, {**options, "json": True})
    if done.returncode == _COULD_NOT_RUN:
        raise PrefliteError(done.stderr.strip())
    return dict(json.loads(done.stdout))


def _report(command: str, models: Sequence[Model], options: dict[str, Option]) -> Report:
    done = _run(command, models, {**options, "json": True})
    data = json.loads(done.stdout)
    findings = [
        Finding(**{key: found[key] for key in Finding.__dataclass_fields__})
        for found in data["findings"]
    ]
    return Report(done.returncode == 0, findings, data)
