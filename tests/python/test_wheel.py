"""Uses the installed wheel, and the manual's recipes as they stand there."""

import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import preflite
import pytest

ROOT = Path(__file__).resolve().parents[2]
OLD, RETRAINED, LEAKY = (
    ROOT / f"testdata/keyword_int8{end}.tflite" for end in ("", "_retrained", "_leaky")
)


def recipe(start: str) -> str:
    pages = (ROOT / "examples" / name for name in ("python/README.md", "cli/diff-and-gate.md"))
    blocks = re.findall(r"```\w+\n(.*?)```", "".join(page.read_text() for page in pages), re.S)
    return next(str(block) for block in blocks if block.startswith(start))


def shell(line: str, folder: Path, **environment: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        ["bash", "-ec", line],
        cwd=folder,
        env=os.environ | environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def start_project(folder: Path) -> Path:
    """Returns its one model, which has been retrained since the contract was written."""
    (folder / "models").mkdir()
    shutil.copy(OLD, folder / "models/keyword.tflite")
    assert shell(recipe("preflite contract"), folder).returncode == 0
    return Path(shutil.copy(RETRAINED, folder / "models/keyword.tflite"))


def test_it_is_the_installed_package() -> None:
    assert preflite.COMMAND.is_relative_to(sys.prefix)
    assert shutil.which("preflite") == str(Path(sys.prefix) / "bin/preflite")


def test_verdicts_and_findings() -> None:
    assert preflite.diff(OLD, OLD.read_bytes()).verdict == "same"
    assert not preflite.diff(OLD, RETRAINED)
    assert preflite.diff(OLD, RETRAINED, fail_on="error").passed
    changed = preflite.diff(OLD, LEAKY, fail_on="error")
    assert (changed.passed, changed.verdict) == (False, "structure")
    assert (changed.findings[0].code, changed.findings[0].op, changed.findings[0].nodes) == (
        "op-added",
        "LEAKY_RELU",
        [1],
    )
    assert "fix: call AddLeakyRelu()" in str(changed)
    assert preflite.inspect(OLD)["parameters"] == 1700
    assert preflite.memory(OLD, target="cortex-m4+cmsis_nn")["arena_bytes"] == 1860
    assert len(preflite.weights(OLD).data["weights"]) == 6
    assert "input.0.type = int8" in preflite.contract(OLD)


def test_keywords_are_options() -> None:
    assert preflite.gate(OLD, input_shape=[1, 16, 12, 1], fully_integer=True, no_flex_ops=False)
    assert not preflite.gate(OLD, forbidden_ops=["ADD", "SOFTMAX"])
    assert preflite.gate(OLD, max_size=1, ignore=["max-size", "labels"])
    assert preflite.check(ROOT / "testdata/keyword_hybrid.tflite", for_="litert")
    assert not preflite.check(OLD, source=[ROOT / "testdata/firmware/src"], D=["A=1", "B"])


def test_what_cannot_run_never_passes(tmp_path: Path) -> None:
    with pytest.raises(preflite.PrefliteError, match="nearest is --max-size"):
        preflite.gate(OLD, max_sise=1)
    with pytest.raises(preflite.PrefliteError, match="Git LFS"):
        preflite.inspect(b"version https://git-lfs.github.com/spec/v1")
    shutil.copy(OLD, tmp_path / "-sound.tflite")
    (tmp_path / "bad\x1b.tflite").write_bytes(b"")
    report = preflite.gate(tmp_path, check=True)
    assert not report and [finding.code for finding in report.findings] == ["unreadable"]
    assert "bad\\x1b.tflite" in str(report)


def test_the_types_reach_a_checker(tmp_path: Path) -> None:
    (tmp_path / "use.py").write_text(
        "import preflite\nsize: int = preflite.gate('m').findings[0].code\n"
    )
    assert 'has type "str"' in shell("python -m mypy --strict use.py", tmp_path).stdout


def test_the_recipe_for_pytest(tmp_path: Path) -> None:
    model = start_project(tmp_path)
    (tmp_path / "test_models.py").write_text(recipe("import preflite"))
    assert shell("python -m pytest", tmp_path).returncode == 0
    shutil.copy(LEAKY, model)
    failed = shell("python -m pytest", tmp_path)
    assert failed.returncode == 1 and "LEAKY_RELU is not among the allowed ops" in failed.stdout


def test_the_recipe_for_pre_commit(tmp_path: Path) -> None:
    model = start_project(tmp_path)
    (tmp_path / ".pre-commit-config.yaml").write_text(recipe("repos:"))
    commit = "git add . && git -c user.name=a -c user.email=a@example.com commit -m model"
    assert shell(f"git init -q && pre-commit install && {commit}", tmp_path).returncode == 0
    shutil.copy(LEAKY, model)
    refused = shell(commit, tmp_path)
    assert refused.returncode == 1 and "[allowed-ops]" in refused.stdout


def test_the_recipe_for_git(tmp_path: Path) -> None:
    model = start_project(tmp_path)
    assert shell("git init -q && git add .\n" + recipe("echo '*.tflite"), tmp_path).returncode == 0
    shutil.copy(LEAKY, model)
    assert "verdict: structure changed" in shell("git diff", tmp_path).stdout


def test_the_recipe_for_github_actions(tmp_path: Path) -> None:
    model = start_project(tmp_path)
    (tmp_path / "models.yml").write_text(recipe("name: models"))
    assert shell("actionlint models.yml", tmp_path).stdout == ""
    (tmp_path / "base/models").mkdir(parents=True)
    shutil.copy(OLD, tmp_path / "base/models/keyword.tflite")
    # The steps before these only fetch the two branches and build the command.
    steps = import_module("yaml").safe_load(recipe("name: models"))["jobs"]["gate"]["steps"][-2:]
    for new, status, verdict in ((RETRAINED, 0, "retrained only"), (LEAKY, 1, "structure changed")):
        shutil.copy(new, model)
        for step in steps:
            assert (
                shell(step["run"], tmp_path, GITHUB_STEP_SUMMARY="summary.md").returncode == status
            )
        assert f"### Model changes: {verdict}" in (tmp_path / "summary.md").read_text()
