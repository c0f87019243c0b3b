"""Reading image files: their pixels as they are stored, in their own depth, with their palette and transparency."""

import io
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.extras import library
from nntoolbox.matlab.base.arguments import named_options
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.sources import source_of
from nntoolbox.matlab.values import Matrix, cast_to, elements_of, empty, first_outputs, is_char, to_numeric, to_text
from nntoolbox.plain.files import Source, reader_form

SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".pgm", ".ppm", ".pbm", ".pnm", ".pcx")

BITS_TAG, _ORIENTATION_TAG, _SAMPLE_FORMAT_TAG, _PALETTE_TAG = 258, 274, 339, 320
# Pillow turns a TIFF as its orientation says, and MATLAB does not. Each is undone by quarter turns and a mirroring.
_TURNS_BACK = {2: (0, True), 3: (2, False), 4: (2, True), 5: (3, True), 6: (1, False), 7: (1, True), 8: (3, False)}


class _Picture(NamedTuple):
    pixels: Matrix
    palette: Matrix
    alpha: Matrix


def _with_alpha_apart(pixels: Matrix) -> _Picture:
    if pixels.shape[2:] not in ((2,), (4,)):
        return _Picture(pixels, empty(), empty())
    return _Picture(
        pixels[..., 0].copy() if pixels.shape[2] == 2 else pixels[..., :3].copy(), empty(), pixels[..., -1].copy()
    )


def _deep_png(content: bytes) -> _Picture:
    """Pillow has 16 bits only for grey without transparency."""
    width, height, rows, _ = library("imread", "png", "pypng").Reader(bytes=content).read()
    return _with_alpha_apart(np.array(list(rows), np.uint16).reshape(height, width, -1))


def _deep_tiff(content: bytes, frame: int) -> _Picture:
    """Pillow has no colours of 16 bits, no doubles and no signed bytes."""
    with library("imread", "tifffile").TiffFile(io.BytesIO(content)) as file:
        page = file.pages[frame]
        pixels = np.moveaxis(page.asarray(), 0, -1) if page.axes == "SYX" else page.asarray()
    return _Picture(pixels, empty(), empty())


def palette_of(image: Any, content: bytes) -> Matrix:
    if image.format == "TIFF" and image.mode == "P":
        return np.reshape(image.tag_v2[_PALETTE_TAG], (3, -1)).T / 65535
    if image.mode == "P":
        return np.reshape(image.getpalette(), (-1, 3)) / 255
    # Pillow leaves out a palette in which each index is its own shade of grey.
    if image.format in ("BMP", "GIF") and image.mode in ("L", "1"):
        count = 2 << (content[10] & 7) if image.format == "GIF" else 256
        shades = np.arange(2.0) if image.mode == "1" else np.arange(count) / 255
        return np.repeat(shades[:, np.newaxis], 3, axis=1)
    return empty()


def _keyed_alpha(image: Any, pixels: Matrix) -> Matrix:
    """The transparency of a PNG that gives it by palette entry, or as one colour."""
    if image.mode == "P":
        return np.asarray(np.array(image.convert("RGBA"))[..., 3] / 255)
    is_opaque = (np.atleast_3d(pixels) != image.info["transparency"]).any(axis=2)
    dtype = np.result_type(pixels, np.uint8)
    return np.where(is_opaque, np.iinfo(dtype).max, 0).astype(dtype)


def _indexed_again(colours: Matrix, palette: Matrix) -> _Picture:
    """Pillow gives a GIF's later frames in colours. They get the first frame's palette, if it has them all."""
    weights = [65536, 256, 1]
    codes, indices = np.unique(colours[..., :3] @ np.array(weights), return_inverse=True)
    known = np.round(palette * 255) @ weights
    if np.isin(codes, known).all():
        indices = (codes[:, np.newaxis] == known).argmax(axis=1)[indices]
    else:
        palette = codes[:, np.newaxis] // weights % 256 / 255
    return _Picture(indices.astype(np.uint8 if len(palette) <= 256 else np.uint16), palette, empty())


def _decoded(image: Any, content: bytes, frame: int) -> _Picture:
    first_palette = palette_of(image, content) if image.format == "GIF" and frame else empty()
    image.seek(frame)
    tags = dict(image.tag_v2) if image.format == "TIFF" else {}
    bits, is_unsigned = max(tags.get(BITS_TAG, [1])), tags.get(_SAMPLE_FORMAT_TAG, [1])[0] == 1
    if not is_unsigned or (bits > 8 and not image.mode.startswith("I;16")):
        return _deep_tiff(content, frame)
    if image.format == "PNG" and content[24] == 16 and content[25]:
        return _deep_png(content)
    if image.format == "PPM" and image.mode == "RGB" and image.tile[0][0] != "raw" and image.tile[0][3][-1] > 255:
        raise OSError("colours of 16 bits are not supported in this format")
    pixels = np.array(image.convert("RGB") if image.mode in ("CMYK", "YCbCr") and not tags else image)
    if first_palette.size and pixels.ndim == 3:
        return _indexed_again(pixels, first_palette)
    # Pillow's true is the byte 255, which NumPy's logical operations do not expect.
    pixels = pixels.view(np.uint8) > 0 if image.mode == "1" else pixels
    pixels = pixels.astype(np.uint16) if image.mode.startswith("I") else pixels
    palette = palette_of(image, content)
    if tags:
        turns, is_mirrored = _TURNS_BACK.get(tags.get(_ORIENTATION_TAG, 1), (0, False))
        pixels = np.rot90(pixels, turns)
        return _Picture((np.fliplr(pixels) if is_mirrored else pixels).copy(), palette, empty())
    if image.format == "PNG" and image.has_transparency_data and not image.mode.endswith("A"):
        return _Picture(pixels, palette, _keyed_alpha(image, pixels))
    return _with_alpha_apart(pixels)._replace(palette=palette)


def _frames(content: bytes, wanted: Any) -> list[_Picture]:
    from PIL import Image, UnidentifiedImageError

    is_all = is_char(wanted) and to_text(wanted).lower() == "all"
    numbers = [] if is_all else [as_count(x, "imread: the frame", 1) - 1 for x in to_numeric(wanted).flat]
    try:
        with Image.open(io.BytesIO(content)) as image:
            numbers = numbers or list(range(getattr(image, "n_frames", 1)))
    except UnidentifiedImageError:
        if not content.startswith((b"II*\0", b"MM\0*")):
            raise OSError("its format is not known") from None
        return [_deep_tiff(content, number) for number in numbers or [0]]
    return [_decoded(Image.open(io.BytesIO(content)), content, number) for number in numbers]


def _on_background(picture: _Picture, colour: Any) -> _Picture:
    if not picture.alpha.size or (is_char(colour) and to_text(colour).lower() == "none"):
        return picture
    if picture.palette.size or is_char(colour):
        raise ArgumentError("imread: BackgroundColor must be 'none', or numbers from 0 to 1 for a PNG without a map.")
    white = np.iinfo(picture.alpha.dtype).max
    share = (picture.alpha[..., np.newaxis] if picture.pixels.ndim == 3 else picture.alpha) / white
    mixed = picture.pixels * share + to_numeric(colour).ravel() * white * (1 - share)
    return _Picture(cast_to(mixed, picture.alpha.dtype), empty(), empty())


def _region(array: Matrix, region: Any) -> Matrix:
    """``{[first last], [first step last]}`` for the rows and the columns."""
    spans = [
        [as_count(x, "imread: PixelRegion", 1) for x in to_numeric(span).flat] for span in elements_of(region).flat
    ]
    if [len(span) in (2, 3) for span in spans] != [True, True]:
        raise ArgumentError("imread: PixelRegion must be a cell array of the first and last row, and column.")
    return array[tuple(slice(span[0] - 1, span[-1], span[1] if len(span) == 3 else 1) for span in spans)].copy()


def _image_source(name: Any, *args: Any) -> Source:
    """Pillow gives the same pixels for most files, but keeps an alpha channel and cuts 16 bits of colour to 8."""
    from PIL import Image

    path, pixels = paths.to_read(name, "imread"), imread(name, *args)
    with Image.open(path) as image:
        plain = np.array(image)
    return source_of(path, name, args, "Image" if np.array_equal(plain, pixels) and plain.dtype == pixels.dtype else "")


@base_function("A map alpha", plain=reader_form, study=_image_source)
def imread(name: Any, *args: Any, detail: Any = None, nargout: int = 1) -> Any:
    """An image's pixels, its colour map and its transparency. The format and a frame's number may follow the name.

    The options are ``Frames`` or ``Index``, ``BackgroundColor`` and ``PixelRegion``. The pixels are never turned
    by a camera's note of its orientation.
    """
    from PIL import Image

    rest = list(args) if detail is None else [detail, *args]
    has_format = bool(rest) and isinstance(rest[0], str) and f".{rest[0].lower()}" in Image.registered_extensions()
    path = paths.to_read(name, "imread", ("", f".{rest.pop(0)}") if has_format else ("",))
    frame = rest.pop(0) if rest and not is_char(rest[0]) else 1
    options = named_options("imread", rest, Frames=None, Index=frame, BackgroundColor="none", PixelRegion=None)
    try:
        frames = _frames(paths.read_bytes(path), options["Index"] if options["Frames"] is None else options["Frames"])
    except (EOFError, IndexError):
        raise FileFormatError(f"imread: {path} does not have that many frames.") from None
    except ArgumentError:
        raise
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as problem:
        raise FileFormatError(f"imread: cannot read {path} as an image: {problem}.") from None
    pixels, palette, alpha = _on_background(frames[0], options["BackgroundColor"])
    if len(frames) > 1:
        if any(not np.array_equal(other.palette, palette) or other.pixels.shape != pixels.shape for other in frames):
            raise FileFormatError(f"imread: the frames of {path} differ in size or colour map. Read them one by one.")
        pixels = np.stack([np.atleast_3d(other.pixels) for other in frames], axis=3)
    if options["PixelRegion"] is not None:
        pixels, alpha = (_region(array, options["PixelRegion"]) for array in (pixels, alpha))
    return first_outputs("imread", nargout, pixels, palette, alpha)
