"""Writes a wheel of the module beside this script, with the command inside it."""

import argparse
import base64
import hashlib
import re
import stat
import sysconfig
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def contents(command: Path, version: str, tag: str) -> dict[str, bytes]:
    sources = [*sorted(HERE.glob("preflite/*.py")), HERE / "preflite/py.typed"]
    files = {f"preflite/{path.name}": path.read_bytes() for path in sources}
    files[f"preflite/bin/{command.name}"] = command.read_bytes()
    info = f"preflite-{version}.dist-info"
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: preflite\nVersion: {version}\n"
        "Summary: Checks, compares and gates .tflite models\nLicense: Apache-2.0\n"
        "Requires-Python: >=3.9\nClassifier: Typing :: Typed\n"
    ).encode()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: preflite\nRoot-Is-Purelib: false\nTag: {tag}\n"
    ).encode()
    files[f"{info}/entry_points.txt"] = b"[console_scripts]\npreflite = preflite.__main__:main\n"
    files[f"{info}/LICENSE"] = (HERE.parents[1] / "LICENSE").read_bytes()
    record = "".join(record_line(name, data) for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path)
    parser.add_argument("version")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--platform", help="the wheel's tag, if not this machine's")
    arguments = parser.parse_args()
    tag = "py3-none-" + re.sub(r"[-.]", "_", arguments.platform or sysconfig.get_platform())
    files = contents(arguments.command, arguments.version, tag)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    wheel = arguments.folder / f"preflite-{arguments.version}-{tag}.whl"
    draft = wheel.with_suffix(".tmp")
    try:
        with zipfile.ZipFile(draft, "w") as archive:
            for name, data in files.items():
                # An entry has no date of its own, so that equal inputs give equal wheels.
                entry = zipfile.ZipInfo(name)
                entry.external_attr = (stat.S_IFREG | (0o755 if "/bin/" in name else 0o644)) << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        draft.replace(wheel)
    finally:
        draft.unlink(missing_ok=True)
    print(wheel)


if __name__ == "__main__":
    main()
