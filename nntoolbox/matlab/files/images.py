"""Image files."""

import io
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.matlab.base.arguments import named_options
from nntoolbox.matlab.base.images import im2uint8
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.values import cast_to, empty, first_outputs, to_array

SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".pgm", ".ppm", ".pbm")


@base_function("A map alpha")
def imread(name: Any, detail: Any = None, *, nargout: int = 1) -> Any:
    """An image's pixels, its colour map and its transparency. `detail` is the format, or a frame's number."""
    from PIL import Image, UnidentifiedImageError

    path = paths.to_read(name, "imread", ("", f".{detail}") if isinstance(detail, str) else ("",))
    try:
        with Image.open(path) as opened:
            opened.seek(
                0 if detail is None or isinstance(detail, str) else as_count(detail, "imread: the frame", 1) - 1
            )
            image = opened.convert("RGB") if opened.mode in ("CMYK", "YCbCr") else opened
            pixels, palette = np.array(image), image.getpalette() if image.mode == "P" else None
    except (UnidentifiedImageError, OSError, EOFError, Image.DecompressionBombError) as problem:
        raise FileFormatError(f"imread: cannot read {path} as an image: {problem}.") from None
    colours = np.reshape(palette, (-1, 3)) / 255 if palette else empty()
    if image.mode in ("RGBA", "LA"):
        return first_outputs("imread", nargout, pixels[..., :-1].copy(), colours, pixels[..., -1].copy())
    # Pillow's true is the byte 255, which NumPy's logical operations do not expect.
    return first_outputs(
        "imread", nargout, pixels.view(np.uint8) > 0 if image.mode == "1" else pixels, colours, empty()
    )


@base_function("")
def imwrite(A: Any, *args: Any) -> None:
    """Write an image: ``imwrite(A, name)`` or ``imwrite(X, map, name)``; a format and ``"Quality", q`` may follow."""
    from PIL import Image

    pixels, colours = to_array(A, "imwrite: the image"), None if isinstance(args[0], str) else args[0]
    name, *rest = args[colours is not None :]
    path, quality = paths.to_write(name, "imwrite"), named_options("imwrite", rest[len(rest) % 2 :], Quality=75)
    kind = Image.registered_extensions().get((f".{rest[0]}" if len(rest) % 2 else path.suffix).lower())
    if kind is None or pixels.shape[2:] not in ((), (3,)):
        raise ArgumentError(f"imwrite: expected an m x n or m x n x 3 image and a name such as 'a.png', got {name!r}.")
    if colours is None:
        image = Image.fromarray(pixels if pixels.dtype == bool else to_array(im2uint8(pixels)))
    else:
        image = Image.fromarray(cast_to(pixels - (pixels.dtype.kind == "f"), np.uint8))
        image.putpalette(im2uint8(colours).tobytes())
    content = io.BytesIO()
    image.save(content, kind, quality=int(quality["Quality"]))
    paths.write(path, content.getvalue())
