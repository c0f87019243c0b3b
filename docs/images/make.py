"""Make the pictures of docs/demos.md: ``python docs/images/make.py``. sliders.png is a screenshot."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

HERE = Path(__file__).resolve().parent
# Each demo, and which of its figures to show.
SHOWN = {"demolin2": 1, "demorb3": 1, "demosm2": 1, "demohop1": 1, "appelm1": 1, "early_stopping": 2}

with TemporaryDirectory() as folder:
    for name, number in SHOWN.items():
        command = [sys.executable, "-m", "nntoolbox", "demo", name, "--figures", folder]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        with Image.open(Path(folder, f"{name}-{number}.png")) as picture:
            small = picture.convert("RGB").resize([int(0.7 * side) for side in picture.size], Image.Resampling.LANCZOS)
        small.quantize(256, Image.Quantize.FASTOCTREE).save(HERE / f"{name}.png", optimize=True)
