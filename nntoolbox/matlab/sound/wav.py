"""Reading and writing WAV files."""

import io
import struct
import warnings
import wave
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import named_options, split_flags, to_integer, to_real
from nntoolbox.matlab.base.optional import finite_reals, with_defaults
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.sound.samples import length
from nntoolbox.matlab.values import Matrix, cast_to, class_of, first_outputs, is_empty, to_array
from nntoolbox.plain.sound import audioread_form


class _Recording(NamedTuple):
    path: Path
    stored: Matrix  # a column for each channel
    rate: float
    bits: float


def _read(function: str, name: Any) -> _Recording:
    from scipy.io import wavfile

    content = paths.read_bytes(path := paths.to_read(name, function, ("", ".wav")))
    if content[8:12] != b"WAVE":
        raise ArgumentError(f"{function}: {path.name!r} is not a WAV file, and no other kind is supported. Convert it.")
    try:
        with warnings.catch_warnings(record=True, action="always") as remarks:
            rate, stored = wavfile.read(io.BytesIO(content))
    except (struct.error, UnboundLocalError, ZeroDivisionError):
        raise ArgumentError(f"{function}: the header of {path.name!r} is damaged.") from None
    except ValueError as error:
        raise ArgumentError(f"{function}: {path.name!r} is compressed or damaged ({error}).") from None
    if any("EOF" in str(remark.message) for remark in remarks or ()):
        warn(f"{function}: {path.name!r} is shorter than its header says. {len(stored)} samples were read.")
    (bits,) = struct.unpack_from(">H" if content[:4] == b"RIFX" else "<H", content, content.index(b"fmt ") + 22)
    columns = stored if stored.ndim == 2 else stored[:, np.newaxis]
    return _Recording(path, columns.astype(stored.dtype.newbyteorder("=")), float(rate), float(bits))


def _amplitudes(stored: Matrix) -> Any:
    """From -1 to 1. Only bytes are stored without a sign."""
    if stored.dtype.kind not in "iu":
        return stored.astype(float)
    return stored / 2.0 ** (8 * stored.itemsize - 1) - (stored.dtype.kind == "u")


def _part(function: str, stored: Matrix, span: Any, flags: set[str]) -> Any:
    if not is_empty(span):
        ends = to_real(span, f"{function}: the range").ravel()
        first, last = (1, ends[0]) if len(ends) == 1 else (ends[0], ends[-1])
        last = len(stored) if last == np.inf else last
        if len(ends) > 2 or not 1 <= first <= last <= len(stored) or first % 1 or last % 1:
            raise ArgumentError(f"{function}: the range must be [first last], from 1 to {len(stored)}.")
        stored = stored[int(first) - 1 : int(last)]
    return stored if "native" in flags else _amplitudes(stored)


def _layout(filename: Any, *args: Any) -> tuple[str, bool]:
    stored = _read("audioread", filename).stored
    return stored.dtype.name, stored.shape[1] == 1


@base_function("y Fs", plain=audioread_form, study=_layout)
def audioread(filename: Any, *args: Any, nargout: int = 1) -> Any:
    """A WAV file's samples, or ``[first last]`` of them, from -1 to 1 or ``"native"``, in columns; and their rate."""
    ((span,), flags), found = split_flags("audioread", args, ("double", "native")), _read("audioread", filename)
    return first_outputs("audioread", nargout, _part("audioread", found.stored, span, flags), found.rate)


@base_function("y Fs bits")
def wavread(filename: Any, *args: Any, nargout: int = 1) -> Any:
    """As `audioread`, with the bits of a sample. One number asks for the first so many, and ``"size"`` for the size."""
    ((span,), flags), found = split_flags("wavread", args, ("double", "native", "size")), _read("wavread", filename)
    y = np.array(found.stored.shape) if "size" in flags else _part("wavread", found.stored, span, flags)
    return first_outputs("wavread", nargout, y, found.rate, found.bits)


@base_function("info")
def audioinfo(filename: Any) -> Struct:
    """A WAV file's channels, rate, length and depth."""
    path, stored, rate, bits = _read("audioinfo", filename)
    return Struct(
        Filename=str(path.absolute()),
        CompressionMethod="Uncompressed",
        NumChannels=float(stored.shape[1]),
        SampleRate=rate,
        TotalSamples=float(len(stored)),
        Duration=len(stored) / rate,
        BitsPerSample=bits,
    )


def _encoded(levels: Matrix, rate: int, bits: int, as_floats: bool) -> bytes:
    from scipy.io import wavfile

    content = io.BytesIO()
    if as_floats:
        wavfile.write(content, rate, levels.astype(f"f{bits // 8}"))
        return content.getvalue()
    full = 2 ** (bits - 1)
    codes = cast_to(levels.clip(-1, 1 - 1 / full) * full, np.int32) + 128 * (bits == 8)
    with wave.open(content, "wb") as file:  # SciPy does not write 24 bits.
        file.setparams((levels.shape[1], bits // 8, rate, 0, "NONE", ""))
        file.writeframes(codes.astype("<i4").reshape(-1, 1).view(np.uint8)[:, : bits // 8].tobytes())
    return content.getvalue()


def _write(function: str, name: Any, y: Any, rate: Any, depth: Any) -> None:
    path, bits = paths.to_write(name, function, ".wav"), to_integer(depth, f"{function}: the bits of a sample")
    if path.suffix.lower() != ".wav" or bits not in (8, 16, 24, 32, 64):
        raise ArgumentError(f"{function}: only .wav files of 8, 16, 24, 32 or 64 bits are supported.")
    if class_of(y) not in ("double", "single", "uint8", "int16", "int32"):
        raise ArgumentTypeError(f"{function}: the samples must be double, single, uint8, int16 or int32.")
    finite_reals(y, f"{function}: the samples")
    given = to_array(y)
    levels = _amplitudes(given.real.T if len(given) == 1 else given.real)
    length(levels.shape[1], f"{function}: the number of channels (columns)", most=256)
    as_floats = bits == 64 or (bits == 32 and given.dtype.kind == "f")
    if not as_floats and (abs(levels) > 1).any():
        warn(f"{function}: samples beyond -1 and 1 were clipped.", "MATLAB:audiovideo:audiowrite:dataClipped")
    paths.write(path, _encoded(levels, length(rate, f"{function}: the sample rate", most=10**6), bits, as_floats))


@base_function("", writes=True)
def audiowrite(filename: Any, y: Any, Fs: Any, *pairs: Any) -> None:
    """Write columns of samples from -1 to 1 as a WAV file, with 16 ``"BitsPerSample"`` by default."""
    _write("audiowrite", filename, y, Fs, named_options("audiowrite", pairs, BitsPerSample=16)["BitsPerSample"])


@base_function("", writes=True)
def wavwrite(y: Any, *args: Any) -> None:
    """``wavwrite(y, Fs, bits, filename)``: the older `audiowrite`. The rate (8000) and bits (16) may be left out."""
    if not args:
        raise ArgumentError("wavwrite: give the file's name last.")
    _write("wavwrite", args[-1], y, *with_defaults("wavwrite", args[:-1], 8000, 16))
