"""Writing image files, in the depth of their pixels and with their palette and transparency."""

import io
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.extras import library
from nntoolbox.matlab.base.arguments import choice, named_options, to_integer
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.values import Matrix, cast_to, class_of, describe, is_char, to_array, to_scalar, to_text

# By Pillow's name for a format, its options and their defaults.
_OPTIONS: dict[str, dict[str, Any]] = {
    "JPEG": {"Quality": 75, "Comment": "", "Mode": "lossy", "BitDepth": 8},
    "PNG": {"Alpha": None, "BitDepth": None, "Transparency": None},
    "TIFF": {"Compression": None, "WriteMode": "overwrite", "Resolution": 72, "Description": ""},
    "GIF": {"WriteMode": "overwrite", "DelayTime": 0.5, "LoopCount": None},
}
_COMPRESSIONS = {"none": "raw", "packbits": "packbits", "lzw": "tiff_lzw", "deflate": "tiff_adobe_deflate"}


def _in_depth(values: Matrix, bits: int) -> Matrix:
    """Intensities as whole numbers of some bits."""
    white = np.iinfo(values.dtype).max if values.dtype.kind == "u" else 1
    scaled = values if white == 2**bits - 1 else values.clip(0, white).astype(float) * (2**bits - 1) / white
    return cast_to(scaled, np.uint8 if bits <= 8 else np.uint16)


def _indices(values: Matrix, palette: Matrix) -> Matrix:
    """From 0. Doubles count from 1."""
    if palette.shape[1:] != (3,) or not 0 < len(palette) <= 256 or values.ndim > 2:
        raise ArgumentError("imwrite: with a map, expected an m x n image and at most 256 rows of 3 colours.")
    indices = values - 1 if values.dtype.kind == "f" else values.astype(float)
    return cast_to(indices.clip(0, len(palette) - 1), np.uint8)


def _image(values: Matrix, palette: Matrix | None, kind: str) -> Any:
    from PIL import Image

    if palette is None and kind == "GIF":
        if values.ndim > 2:
            raise ArgumentError("imwrite: a GIF needs an indexed image and its map, or shades of grey.")
        values, palette = _in_depth(values, 8), np.repeat(np.arange(256)[:, np.newaxis] / 255, 3, axis=1)
    if palette is not None:
        image = Image.fromarray(_indices(values, palette))
        image.putpalette(_in_depth(palette, 8).tobytes())
        return image.convert("RGB") if kind in ("JPEG", "PPM") else image
    is_as_stored = values.dtype == np.uint16 or (values.dtype == bool and values.ndim == 2 and kind != "JPEG")
    pixels = np.ascontiguousarray(values if is_as_stored else _in_depth(values, 8))
    return (
        Image.frombytes("CMYK", pixels.shape[1::-1], pixels.tobytes())
        if pixels.shape[2:] == (4,)
        else Image.fromarray(pixels)
    )


def _encoded(image: Any, kind: str, **settings: Any) -> bytes:
    content = io.BytesIO()
    image.save(content, kind, **settings)
    return content.getvalue()


def _png(values: Matrix, palette: Matrix | None, options: dict[str, Any]) -> bytes:
    alpha, depth, clear = (options[name] for name in ("Alpha", "BitDepth", "Transparency"))
    if (alpha is not None and palette is not None) or (clear is not None and palette is None):
        raise ArgumentError("imwrite: give Transparency for an image with a map, and Alpha for one without.")
    is_bits = values.dtype == bool and values.ndim == 2 and alpha is None
    bits = (
        (1 if is_bits else 16 if values.dtype == np.uint16 else 8)
        if depth is None
        else to_integer(depth, "imwrite: BitDepth")
    )
    if palette is not None:
        settings: dict[str, Any] = {} if clear is None else {"transparency": _in_depth(to_array(clear), 8).tobytes()}
        if depth is not None and (bits not in (1, 2, 4, 8) or len(palette) > 2**bits):
            raise ArgumentError(f"imwrite: a map of {len(palette)} colours cannot have a BitDepth of {bits}.")
        return _encoded(_image(values, palette, "PNG"), "PNG", **settings | ({} if depth is None else {"bits": bits}))
    if alpha is not None and to_array(alpha).shape != values.shape[:2]:
        raise ArgumentError(f"imwrite: Alpha must have the image's rows and columns, got {describe(alpha)}.")
    planes = np.dstack([_in_depth(part, bits) for part in ([values] if alpha is None else [values, to_array(alpha)])])
    height, width, count = planes.shape
    if bits not in ((1, 2, 4, 8, 16) if count == 1 else (8, 16)):
        raise ArgumentError(f"imwrite: this image cannot have a BitDepth of {bits}.")
    if bits == 8 or (count == 1 and bits in (1, 16)):
        from PIL import Image

        pixels = planes if count > 1 else planes[..., 0] > 0 if bits == 1 else planes[..., 0]
        return _encoded(Image.fromarray(np.ascontiguousarray(pixels)), "PNG")
    content, png = io.BytesIO(), library("imwrite", "png", "pypng")
    writer = png.Writer(width, height, greyscale=count < 3, alpha=alpha is not None, bitdepth=bits)
    writer.write(content, planes.reshape(height, -1).tolist())
    return content.getvalue()


def _earlier_content(path: Path, options: dict[str, Any]) -> bytes:
    appending = choice("imwrite", options["WriteMode"], ("overwrite", "append")) == "append"
    return paths.read_bytes(path) if appending and paths.is_file(path) else b""


def _tiff(path: Path, values: Matrix, palette: Matrix | None, options: dict[str, Any]) -> bytes:
    from PIL.TiffImagePlugin import AppendingTiffWriter

    compression = options["Compression"] and choice("imwrite", options["Compression"], _COMPRESSIONS)
    dpi = tuple(np.resize(to_array(options["Resolution"]), 2).tolist())
    description = to_text(options["Description"], "imwrite: Description")
    if values.dtype == np.uint16 and values.ndim == 3:
        if compression not in (None, "none", "deflate"):
            raise ArgumentError("imwrite: colours of 16 bits take the Compression 'none' or 'deflate'.")
        page, colours = io.BytesIO(), "rgb" if values.shape[2] == 3 else "separated"
        settings = {"compression": compression, "resolution": dpi, "description": description, "metadata": None}
        library("imwrite", "tifffile").imwrite(page, values, photometric=colours, **settings)
        encoded = page.getvalue()
    else:
        settings = {"compression": _COMPRESSIONS[compression or "packbits"], "dpi": dpi}
        encoded = _encoded(_image(values, palette, "TIFF"), "TIFF", **settings, description=description)
    if not (earlier := _earlier_content(path, options)):
        return encoded
    content = io.BytesIO(earlier)
    with AppendingTiffWriter(content) as writer:
        writer.write(encoded)
        writer.newFrame()
        return content.getvalue()


def _gif(path: Path, image: Any, options: dict[str, Any]) -> bytes:
    from PIL import GifImagePlugin

    delay = round(1000 * to_scalar(options["DelayTime"], "imwrite: DelayTime"))
    if earlier := _earlier_content(path, options):
        if not earlier.startswith(b"GIF") or earlier[6:10] != np.array(image.size, "<u2").tobytes():
            raise ArgumentError(f"imwrite: only a GIF of the same size can be added to, and {path} is none.")
        # A frame with its own palette goes before the byte that ends the file.
        frame = GifImagePlugin.getdata(image, duration=delay, include_color_table=True)
        return b"GIF89a" + earlier[6:-1] + b"".join(frame) + earlier[-1:]
    loops = 0 if options["LoopCount"] is None else to_scalar(options["LoopCount"], "imwrite: LoopCount")
    settings = {"loop": 0 if loops == np.inf else int(loops)} if loops else {}
    return _encoded(image, "GIF", optimize=False, duration=delay, **settings)


def _jpeg(image: Any, options: dict[str, Any]) -> bytes:
    quality = to_scalar(options["Quality"], "imwrite: Quality")
    if not 0 <= quality <= 100 or options["BitDepth"] != 8 or options["Mode"] != "lossy":
        raise ArgumentError("imwrite: a JPEG has a Quality from 0 to 100, a BitDepth of 8 and the Mode 'lossy'.")
    return _encoded(image, "JPEG", quality=round(quality), comment=to_text(options["Comment"]))


def _check_pixels(values: Matrix, is_indexed: bool, kind: str) -> None:
    if not values.size or values.shape[2:] not in (((), (3,), (4,)) if kind == "TIFF" else ((), (3,))):
        raise ArgumentError(f"imwrite: expected an m x n or m x n x 3 image, got {describe(values)}.")
    if class_of(values) not in ("double", "single", "logical", "uint8", "uint16") or values.dtype.kind == "c":
        raise ArgumentError(f"imwrite: an image must be real, logical, uint8 or uint16, got {describe(values)}.")
    has_depth = kind in ("PNG", "TIFF") or (kind == "PPM" and values.ndim == 2)
    if values.dtype == np.uint16 and not (has_depth or is_indexed):
        raise ArgumentError(f"imwrite: this {kind} file cannot hold 16 bits. Use PNG or TIFF, or im2uint8.")


@base_function("", writes=True)
def imwrite(A: Any, *args: Any) -> None:
    """Write an image: ``imwrite(A, name)`` or ``imwrite(X, map, name)``. A format and its options may follow.

    JPEG takes ``Quality`` and ``Comment``; PNG ``Alpha``, ``BitDepth`` and ``Transparency``; TIFF ``Compression``,
    ``Resolution``, ``Description`` and ``WriteMode``; GIF ``DelayTime``, ``LoopCount`` and ``WriteMode``.
    """
    from PIL import Image

    rest, values = list(args), to_array(A, "imwrite: the image")
    palette = to_array(rest.pop(0), "imwrite: the map") if rest and not isinstance(rest[0], str | Path) else None
    palette = palette if palette is not None and palette.size else None
    path = paths.to_write(rest.pop(0) if rest else "", "imwrite")
    suffix = (f".{to_text(rest.pop(0))}" if len(rest) % 2 and is_char(rest[0]) else path.suffix).lower()
    if (kind := Image.registered_extensions().get(suffix)) not in Image.SAVE or kind is None:
        raise ArgumentError(f"imwrite: expected a name such as 'a.png', or a format after it, got {path.name!r}.")
    options = named_options("imwrite", rest, **_OPTIONS.get(kind, {}))
    _check_pixels(values, palette is not None, kind)
    if kind == "PNG":
        content = _png(values, palette, options)
    elif kind == "TIFF":
        content = _tiff(path, values, palette, options)
    elif kind == "GIF":
        content = _gif(path, _image(values, palette, kind), options)
    elif kind == "JPEG":
        content = _jpeg(_image(values, palette, kind), options)
    else:
        image = _image(values, palette, kind)
        mode = {".pbm": "1", ".pgm": "L", ".ppm": "RGB"}.get(suffix) if values.dtype != np.uint16 else None
        content = _encoded(image.convert(mode, dither=Image.Dither.NONE) if mode else image, kind)
    paths.write(path, content)
