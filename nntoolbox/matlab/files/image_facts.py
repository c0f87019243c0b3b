"""What an image file says of itself."""

import io
from datetime import datetime
from pathlib import Path
from typing import Any

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.matlab.base.dates import datestr, serial_day
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.images import BITS_TAG, palette_of
from nntoolbox.matlab.values import object_array, to_text

_FORMATS = {"JPEG": "jpg", "MPO": "jpg", "TIFF": "tif", "GIF": "GIF"}
_PNG_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}


def _bit_depth(image: Any, content: bytes) -> int:
    """From the header where Pillow's mode hides it."""
    match image.format:
        case "PNG":
            return content[24] * _PNG_CHANNELS[content[25]]
        case "TIFF":
            return int(sum(image.tag_v2.get(BITS_TAG, [1])))
        case "BMP":
            return content[24 if content[14] == 12 else 28]
        case "GIF":
            return (content[10] & 7) + 1
    return 1 if image.mode == "1" else 16 if image.mode.startswith("I") else 8 * len(image.getbands())


def _facts(path: Path, image: Any, content: bytes) -> Struct:
    palette = palette_of(image, content)
    is_indexed = palette.size or image.format == "GIF"
    colours = "CMYK" if image.mode == "CMYK" else "truecolor" if len(image.getbands()) > 2 else "grayscale"
    return Struct(
        Filename=str(path.resolve()),
        FileModDate=datestr(serial_day(datetime.fromtimestamp(path.stat().st_mtime)), 0),
        FileSize=float(len(content)),
        Format=_FORMATS.get(image.format, image.format.lower()),
        Width=float(image.tag_v2[256] if image.format == "TIFF" else image.width),
        Height=float(image.tag_v2[257] if image.format == "TIFF" else image.height),
        BitDepth=float(_bit_depth(image, content)),
        ColorType="indexed" if is_indexed else colours,
        Colormap=palette,
    )


@base_function("info")
def imfinfo(name: Any, format: Any = None) -> Any:
    """A struct for each image in a file, with its name, date, size, format, width, height, depth and colours."""
    from PIL import Image, ImageSequence

    suffixes = [] if format is None else [f".{to_text(format, 'imfinfo: the format')}"]
    if any(suffix.lower() not in Image.registered_extensions() for suffix in suffixes):
        raise ArgumentError(f"imfinfo: there is no image format {suffixes[0][1:]!r}.")
    path = paths.to_read(name, "imfinfo", ("", *suffixes))
    content = paths.read_bytes(path)
    try:
        with Image.open(io.BytesIO(content)) as image:
            frames = ImageSequence.Iterator(image) if image.format in ("TIFF", "GIF") else [image]
            found = [_facts(path, frame, content) for frame in frames]
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise FileFormatError(f"imfinfo: cannot read {path} as an image.") from None
    return found[0] if len(found) == 1 else StructArray.from_objects(object_array(found, (-1, 1)))
