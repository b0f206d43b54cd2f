"""Writes a model into each kind of image. Usage: image.py MODEL FOLDER"""

import struct
import subprocess
import sys
import zipfile
from pathlib import Path


def uf2_block(address: int, data: bytes) -> bytes:
    header = struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, address, len(data), 0, 0, 1)
    return header + data.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


def main(path: Path, folder: Path) -> None:
    model = path.read_bytes()
    (folder / "bin").write_bytes(b"\xff" * 9 + model + model)
    blocks = [uf2_block(at, model[at : at + 256]) for at in range(0, len(model), 256)]
    (folder / "uf2").write_bytes(b"".join(blocks))
    to_hex = ["objcopy", "-Ibinary", "-Oihex", "--change-addresses=0x800ff00"]
    subprocess.run([*to_hex, path, folder / "hex"], check=True)
    with zipfile.ZipFile(folder / "zip", "w") as archive:
        archive.writestr("stored.tflite", model)
        archive.writestr("deflated.tflite", model, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
