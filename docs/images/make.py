"""Make the pictures of docs/demos.md: ``python docs/images/make.py``."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

HERE = Path(__file__).resolve().parent
# Each demo, and which of its figures to show.
SHOWN = {
    "demolin1": 1, "demolin2": 1, "demolin4": 2, "demolin5": 1, "demolin6": 1, "demolin7": 1, "demolin8": 1,
    "backprop": 2, "early_stopping": 2, "trainers": 1,
    "perceptron": 1, "radial_basis": 1, "competitive": 3, "hopfield": 1, "dynamic": 2,
}  # fmt: skip

with TemporaryDirectory() as folder:
    for name, number in SHOWN.items():
        command = [sys.executable, "-m", "nntoolbox", "demo", name, "--figures", folder]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        with Image.open(Path(folder, f"{name}-{number}.png")) as picture:
            small = picture.convert("RGB").resize([int(0.7 * side) for side in picture.size], Image.Resampling.LANCZOS)
        small.quantize(256, Image.Quantize.FASTOCTREE).save(HERE / f"{name}.png", optimize=True)
