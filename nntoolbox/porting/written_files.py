"""What is compared of a file that a trial wrote."""

import hashlib
import io
from pathlib import Path

import numpy as np

from nntoolbox.core.extras import library
from nntoolbox.matfile import load
from nntoolbox.porting.observing import Digest, digest

_PIXELS = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp")
PICTURES = (*_PIXELS, ".pdf", ".svg", ".eps", ".ps")


def file_digest(path: Path | None, name: str) -> Digest | None:
    """MAT-files, workbooks and images count by what they hold, since they also note when and by what they were made."""
    if path is None or path.is_dir():
        return None
    content, suffix = path.read_bytes(), Path(name).suffix.lower()
    if content.startswith(b"MATLAB"):
        variables = load(path, python_types=False)
        return digest([[key, variables[key]] for key in sorted(variables)])
    if suffix.startswith(".xls") and content.startswith(b"PK"):
        content = _cells(content)
    elif suffix in _PIXELS:
        content = _pixels(content)
    return digest(np.frombuffer(hashlib.sha256(content).digest(), np.uint8))


def _cells(content: bytes) -> bytes:
    sheets = library("port", "openpyxl").load_workbook(io.BytesIO(content)).worksheets
    cells = [
        (sheet.title, cell.coordinate, f"{cell.value:.12g}" if type(cell.value) in (int, float) else cell.value)
        for sheet in sheets for row in sheet.iter_rows() for cell in row if cell.value not in (None, "")
    ]  # fmt: skip
    return ascii(cells).encode()


def _pixels(content: bytes) -> bytes:
    from PIL import Image, ImageSequence

    try:
        pages = ImageSequence.Iterator(Image.open(io.BytesIO(content)))
        return b"".join(f"{page.mode}{page.size}{page.getpalette()}".encode() + page.tobytes() for page in pages)
    except OSError:
        return content
