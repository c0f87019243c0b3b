"""Mathematical functions that act on each element. Each takes a short way for a Python scalar."""

import builtins
import functools
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import KindRule, ProvenForm, base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import ANY, AS_INT, LOGICALS, REALS, Kind, broadcast
from nntoolbox.matlab.base.arguments import (
    choice,
    quiet,
    to_floating,
    to_integer,
    to_numbers,
    to_real,
)
from nntoolbox.matlab.language.operators import as_logical
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    common_class,
    expanded,
    first_outputs,
    in_common_class,
    method_for,
    normalized,
)
from nntoolbox.plain.arrays.maths import (
    composed,
    of_each,
    of_ufunc,
    real_valued,
    reciprocal,
)
from nntoolbox.plain.arrays.rounding import remainder_form, round_form, rounding
from nntoolbox.plain.calls import PlainForm
from nntoolbox.plain.expressions import Numbers

Operation = Callable[..., Any]

_REAL = (float, int)
# The largest number below one half: adding it rounds halves up, and nothing smaller.
_NEARLY_HALF = math.nextafter(0.5, 0)


def _published(
    name: str,
    summary: str,
    function: Operation,
    kind: Kind | KindRule,
    proven: ProvenForm | None,
    plain: PlainForm | None,
) -> Operation:
    """A function under its name, declared unless it has no summary and is only a part of another."""
    function.__name__ = function.__qualname__ = name
    function.__doc__ = summary
    return base_function("Y", kind, proven=proven, plain=plain)(function) if summary else function


def _same_sign(x: Kind) -> Kind:
    return x.within(0 if x.low >= 0 else -math.inf)


def _magnitude_kind(given: list[Kind]) -> Kind:
    made = infer.elementwise(lambda x: REALS.within(0))(given)
    return made._replace(forms=made.forms | given[0].forms & AS_INT) if made.is_double else made


def _remainder_kind(given: list[Kind]) -> Kind:
    return REALS.sized(*broadcast(*given).shape) if len(given) == 2 and all(kind.is_real for kind in given) else ANY


_SAME_SIGN, _REAL_PART = infer.elementwise(_same_sign), infer.elementwise(lambda x: REALS)
_ROOT = infer.elementwise(lambda x: REALS.within(0) if x.real and x.low >= 0 else REALS._replace(real=False))
_LOGARITHM = infer.elementwise(lambda x: REALS._replace(real=x.real and x.low >= 0))
_FLAGS = infer.elementwise(lambda x: LOGICALS)


def _numbers(value: Any, what: str, is_real: bool) -> Matrix:
    array = to_numbers(value, what)
    return to_real(array, what) if is_real and array.dtype.kind == "c" else array


def _unary(
    name: str,
    summary: str,
    on_array: Operation,
    on_scalar: Operation | None = None,
    *,
    on_integer: Operation | None = None,
    is_real: bool = False,
    kind: Kind | KindRule = ANY,
    proven: ProvenForm | None = None,
    plain: PlainForm | None = None,
) -> Operation:
    """A function of one array. Integers keep their class if there is an exact `on_integer`."""
    what = f"{name}: the argument"

    @quiet
    def general(x: Any) -> Any:
        if own := method_for(name, x):
            return own(x)
        array = _numbers(x, what, is_real)
        if array.dtype.char in "dD":
            return normalized(on_array(array))
        if array.dtype.kind in "iu" and on_integer:
            return in_common_class(on_array, array, exact=on_integer)
        if array.dtype.kind in "iu":
            return normalized(on_array(array.astype(float)))
        result = on_array(array)
        return normalized(result if result.dtype == bool else cast_to(result, np.float32))

    def function(x: Any) -> Any:
        if on_scalar and isinstance(x, _REAL):
            try:
                return on_scalar(float(x))
            except (ValueError, OverflowError):
                pass  # the answer is complex or not finite
        return general(x)

    return _published(name, summary, function, kind, proven, plain or of_ufunc(on_array, on_scalar))


def _binary(
    name: str,
    summary: str,
    on_arrays: Operation,
    on_scalars: Operation | None = None,
    *,
    on_integers: Operation | None = None,
    is_real: bool = True,
    kind: Kind | KindRule = ANY,
    plain: PlainForm | None = None,
) -> Operation:
    what = f"{name}: an argument"

    @quiet
    def general(x: Any, y: Any) -> Any:
        if own := method_for(name, x, y):
            return own(x, y)
        a, b = expanded(name, _numbers(x, what, is_real), _numbers(y, what, is_real))
        if a.dtype == b.dtype == float:
            return normalized(on_arrays(a, b))
        if common_class(a, b) == np.float32:  # what counts as round-off depends on the precision
            return normalized(cast_to(on_arrays(cast_to(a, np.float32), cast_to(b, np.float32)), np.float32))
        return in_common_class(on_arrays, a, b, exact=on_integers)

    def function(x: Any, y: Any) -> Any:
        if on_scalars and isinstance(x, _REAL) and isinstance(y, _REAL):
            try:
                return on_scalars(float(x), float(y))
            except (ValueError, ArithmeticError):
                pass  # the general rule knows the special cases
        return general(x, y)

    return _published(name, summary, function, kind, None, plain or of_ufunc(on_arrays, on_scalars))


def _real_within(function: Operation, low: float, high: float = math.inf) -> Operation:
    """A function that turns complex when an element lies outside its real domain."""

    @functools.wraps(function)
    def extended(x: Matrix) -> Any:
        if x.dtype.kind == "c" or not np.count_nonzero(x < low if high == math.inf else (x < low) | (x > high)):
            return function(x)
        result = function(x.astype(np.result_type(x, np.complex64)))
        # On the branch cut above 1, MATLAB's asin and acos take the value from below.
        return np.where(x > high, result.conj(), result) if function in (np.arcsin, np.arccos) else result

    return extended


def _by_parts(function: Operation) -> Operation:
    def on_both(x: Matrix) -> Any:
        if x.dtype.kind != "c":
            return function(x)
        result = np.empty_like(x)
        result.real, result.imag = function(x.real), function(x.imag)
        return result

    return on_both


def _rounding(
    name: str, summary: str, on_array: Operation, to_whole: Callable[[Any], int], plain: PlainForm | None = None
) -> Operation:
    def on_scalar(x: float) -> float:
        return float(to_whole(x)) or math.copysign(0.0, x)

    return _unary(name, summary, _by_parts(on_array), on_scalar, on_integer=int, kind=_SAME_SIGN, plain=plain)


def _special(name: str) -> Operation:
    def function(x: Matrix) -> Any:
        import scipy.special

        return getattr(scipy.special, name)(x)

    return function


def _sine_of_degrees(x: Matrix, quarter_turns: int = 0) -> Any:
    """Whole quarter turns are taken out first, so that multiples of 90 degrees give exactly 0 and 1."""
    turns = np.rint(x / 90)
    rest, quadrant = np.radians(x - 90 * turns), (turns + quarter_turns) % 4
    return np.where(quadrant % 2, np.cos(rest), np.sin(rest)) * np.where(quadrant >= 2, -1, 1) + 0.0


def _sign(x: float) -> float:
    return 1.0 if x > 0 else -1.0 if x < 0 else x + 0.0


def _gamma(x: Matrix) -> Any:
    return np.where((x < 0) & (x == np.floor(x)), np.inf, _special("gamma")(x))


def _log_gamma(x: Matrix) -> Any:
    if (x < 0).any():
        raise ArgumentError("gammaln: the argument must not be negative.")
    return _special("gammaln")(x)


def _next_power(x: Matrix) -> Any:
    fraction, exponent = np.frexp(np.abs(x))
    return np.where(np.isfinite(x), exponent - (fraction == 0.5), np.abs(x))


abs = _unary(
    "abs",
    "The absolute value.",
    np.abs,
    builtins.abs,
    on_integer=builtins.abs,
    kind=_magnitude_kind,
    plain=real_valued("np.abs"),
)
sign = _unary(
    "sign", "1, 0 or -1, as a number is positive, zero or negative.", np.sign, _sign, on_integer=_sign, kind=_SAME_SIGN
)
floor = _rounding("floor", "Round down.", np.floor, math.floor, plain=rounding("np.floor", "math.floor"))
ceil = _rounding("ceil", "Round up.", np.ceil, math.ceil, plain=rounding("np.ceil", "math.ceil"))
fix = _rounding("fix", "Round toward zero.", np.trunc, int, plain=rounding("np.trunc", "int"))
real = _unary(
    "real",
    "The real part.",
    lambda x: x.real.copy(),
    float,
    on_integer=int,
    kind=_REAL_PART,
    plain=real_valued("np.real"),
)
imag = _unary(
    "imag",
    "The imaginary part.",
    lambda x: x.imag.copy(),
    on_integer=lambda x: 0,
    kind=_REAL_PART,
    plain=real_valued("np.imag"),
)
conj = _unary("conj", "The complex conjugate.", np.conj, float, on_integer=int)
angle = _unary("angle", "The phase angle, in radians.", np.angle, plain=real_valued("np.angle"))
sqrt = _unary(
    "sqrt", "The square root, complex for a negative number.", _real_within(np.sqrt, 0), math.sqrt, kind=_ROOT
)
exp = _unary("exp", "The exponential.", np.exp, math.exp, proven=infer.numpy_elementwise("exp", 0))
expm1 = _unary("expm1", "exp(x) - 1, accurate for small x.", np.expm1, math.expm1)
_two_to = _unary("pow2", "", np.exp2)
log = _unary(
    "log", "The natural logarithm, complex for a negative number.", _real_within(np.log, 0), math.log, kind=_LOGARITHM
)
_log2 = _unary("log2", "", _real_within(np.log2, 0), math.log2)
log10 = _unary("log10", "The logarithm to base 10.", _real_within(np.log10, 0), math.log10, kind=_LOGARITHM)
log1p = _unary("log1p", "log(1 + x), accurate for small x.", _real_within(np.log1p, -1), math.log1p)
nextpow2 = _unary(
    "nextpow2",
    "The least p with 2^p >= abs(x).",
    _next_power,
    on_integer=lambda x: max(builtins.abs(int(x)) - 1, 0).bit_length(),
)
sin = _unary("sin", "The sine.", np.sin, math.sin, proven=infer.numpy_elementwise("sin", -1, 1))
cos = _unary("cos", "The cosine.", np.cos, math.cos, proven=infer.numpy_elementwise("cos", -1, 1))
tan = _unary("tan", "The tangent.", np.tan, math.tan, proven=infer.numpy_elementwise("tan"))
cot = _unary("cot", "The cotangent.", lambda x: 1 / np.tan(x), plain=reciprocal("np.tan"))
sec = _unary("sec", "The secant.", lambda x: 1 / np.cos(x), plain=reciprocal("np.cos"))
csc = _unary("csc", "The cosecant.", lambda x: 1 / np.sin(x), plain=reciprocal("np.sin"))
asin = _unary("asin", "The inverse sine.", _real_within(np.arcsin, -1, 1), math.asin)
acos = _unary("acos", "The inverse cosine.", _real_within(np.arccos, -1, 1), math.acos)
atan = _unary("atan", "The inverse tangent.", np.arctan, math.atan, kind=_SAME_SIGN)
acot = _unary("acot", "The inverse cotangent.", lambda x: np.arctan(1 / x))
sinh = _unary("sinh", "The hyperbolic sine.", np.sinh, math.sinh, proven=infer.numpy_elementwise("sinh"))
cosh = _unary("cosh", "The hyperbolic cosine.", np.cosh, math.cosh, proven=infer.numpy_elementwise("cosh"))
tanh = _unary("tanh", "The hyperbolic tangent.", np.tanh, math.tanh, proven=infer.numpy_elementwise("tanh", -1, 1))
coth = _unary("coth", "The hyperbolic cotangent.", lambda x: 1 / np.tanh(x), plain=reciprocal("np.tanh"))
sech = _unary("sech", "The hyperbolic secant.", lambda x: 1 / np.cosh(x), plain=reciprocal("np.cosh"))
csch = _unary("csch", "The hyperbolic cosecant.", lambda x: 1 / np.sinh(x), plain=reciprocal("np.sinh"))
asinh = _unary("asinh", "The inverse hyperbolic sine.", np.arcsinh, math.asinh)
acosh = _unary("acosh", "The inverse hyperbolic cosine.", _real_within(np.arccosh, 1), math.acosh)
atanh = _unary("atanh", "The inverse hyperbolic tangent.", _real_within(np.arctanh, -1, 1), math.atanh)
sind = _unary("sind", "The sine of degrees.", _sine_of_degrees, is_real=True, plain=composed("np.sin", "np.radians"))
cosd = _unary(
    "cosd",
    "The cosine of degrees.",
    lambda x: _sine_of_degrees(x, 1),
    is_real=True,
    plain=composed("np.cos", "np.radians"),
)
tand = _unary(
    "tand",
    "The tangent of degrees.",
    lambda x: _sine_of_degrees(x) / _sine_of_degrees(x, 1),
    is_real=True,
    plain=composed("np.tan", "np.radians"),
)
cotd = _unary("cotd", "The cotangent of degrees.", lambda x: _sine_of_degrees(x, 1) / _sine_of_degrees(x), is_real=True)
asind = _unary(
    "asind",
    "The inverse sine, in degrees.",
    lambda x: asin(x) * (180 / math.pi),
    plain=composed("np.degrees", "np.arcsin"),
)
acosd = _unary(
    "acosd",
    "The inverse cosine, in degrees.",
    lambda x: acos(x) * (180 / math.pi),
    plain=composed("np.degrees", "np.arccos"),
)
atand = _unary(
    "atand",
    "The inverse tangent, in degrees.",
    lambda x: atan(x) * (180 / math.pi),
    plain=composed("np.degrees", "np.arctan"),
)
deg2rad = _unary(
    "deg2rad", "Degrees as radians.", lambda x: x * (math.pi / 180), math.radians, plain=of_each("np.radians")
)
rad2deg = _unary(
    "rad2deg", "Radians as degrees.", lambda x: x * (180 / math.pi), math.degrees, plain=of_each("np.degrees")
)
sinc = _unary("sinc", "sin(pi x) / (pi x), and 1 at 0.", np.sinc, plain=of_each("np.sinc"))
erf = _unary(
    "erf",
    "The error function.",
    _special("erf"),
    math.erf,
    is_real=True,
    plain=of_each("scipy.special.erf", on_number="math.erf"),
)
erfc = _unary(
    "erfc",
    "The complementary error function.",
    _special("erfc"),
    math.erfc,
    is_real=True,
    plain=of_each("scipy.special.erfc", on_number="math.erfc"),
)
erfinv = _unary(
    "erfinv", "The inverse error function.", _special("erfinv"), is_real=True, plain=of_each("scipy.special.erfinv")
)
gamma = _unary(
    "gamma",
    "The gamma function.",
    _gamma,
    math.gamma,
    is_real=True,
    plain=of_each("scipy.special.gamma", on_number="math.gamma"),
)
gammaln = _unary(
    "gammaln", "The logarithm of the gamma function.", _log_gamma, is_real=True, plain=of_each("scipy.special.gammaln")
)
isnan = _unary("isnan", "True for NaN.", np.isnan, math.isnan, kind=_FLAGS)
isinf = _unary("isinf", "True for Inf and -Inf.", np.isinf, math.isinf, kind=_FLAGS)
isfinite = _unary("isfinite", "True for what is neither infinite nor NaN.", np.isfinite, math.isfinite, kind=_FLAGS)

_nearest = _rounding(
    "round",
    "",
    lambda x: np.trunc(x + np.copysign(np.nextafter(x.dtype.type(0.5), x.dtype.type(0)), x)),
    lambda x: int(x + math.copysign(_NEARLY_HALF, x)),
)


@base_function(
    "F E",
    all_kinds=lambda given, wanted: [_LOGARITHM(given)] if wanted == 1 else [ANY] * wanted,
    plain=of_each("np.log2", on_number="math.log2"),
)
def log2(x: Any, *, nargout: int = 1) -> Any:
    """The logarithm to base 2, or the fraction and exponent ``F, E`` with x = F 2^E."""
    if nargout <= 1:
        return _log2(x)
    fraction, exponent = np.frexp(to_real(x, "log2: the argument"))
    return first_outputs("log2", nargout, fraction, exponent.astype(fraction.dtype))


_scaled = _binary("pow2", "", lambda x, e: np.where(np.isnan(e), e, np.ldexp(x, e.clip(-9999, 9999).astype(int))))


@base_function("Y", plain=of_each("np.exp2"))
def pow2(x: Any, exponent: Any = None) -> Any:
    """Two to the power `x`, or `x` times two to a whole power."""
    return _two_to(x) if exponent is None else _scaled(x, exponent)


@base_function("Y", _SAME_SIGN, plain=round_form)
def round(x: Any, digits: Any = None, kind: str = "decimals") -> Any:
    """Round to a whole number, or to `digits` ``"decimals"`` or ``"significant"`` digits. Halves go away from zero.

    >>> round(2.5), round(-0.5), round(1234.567, 2), round(1234.567, 2, "significant")
    (3.0, -1.0, 1234.57, 1200.0)
    """
    if digits is None:
        return _nearest(x)
    if own := method_for("round", x):
        return own(x, digits)
    if isinstance(digits, str):
        choice("round", digits, ())
    return _rounded(to_floating(x, "round: x"), digits, kind)


@quiet
def _rounded(array: Matrix, digits: Any, kind: str) -> Any:
    places = np.full(array.shape, to_integer(digits, "round: the number of digits"), array.real.dtype)
    if choice("round", kind, ("decimals", "significant")) == "significant":
        as_count(digits, "round: the number of significant digits", 1)
        places -= np.floor(np.log10(np.abs(array))) + 1
    scale = 10 ** np.abs(places)
    rounded = np.where(places >= 0, _nearest(array * scale) / scale, _nearest(array / scale) * scale)
    return normalized(np.where(np.isfinite(rounded), rounded, array))


def _remainder(function: Operation, x: Matrix, y: Matrix) -> Any:
    """A quotient within round-off of a whole number leaves nothing, so that mod(0.3, 0.1) is 0."""
    quotient = x / y
    exact = (y != np.rint(y)) & (np.abs(quotient - np.rint(quotient)) <= np.finfo(x.dtype).eps * np.abs(quotient))
    return np.where(exact, 0, function(x, y))


def _by_whole_divisor(function: Operation) -> Operation:
    def remainder(x: float, y: float) -> float:
        if y != int(y):
            raise ValueError("a fractional divisor needs the allowance for round-off")
        return float(function(x, y))

    return remainder


def _root(x: Matrix, n: Matrix) -> Any:
    if ((x < 0) & (n % 2 != 1) & ~np.isnan(n)).any():
        raise ArgumentError("nthroot: a negative number has a real root only for an odd n.")
    root = np.copysign(np.abs(x) ** (1 / n), x)
    return np.where(np.rint(root) ** n == x, np.rint(root), root)


mod = _binary(
    "mod",
    "The remainder with the sign of the divisor; mod(x, 0) is x.",
    lambda x, y: np.where(y == 0, x, _remainder(np.mod, x, y)),
    _by_whole_divisor(operator.mod),
    on_integers=lambda x, y: x % y if y else x,
    kind=_remainder_kind,
    plain=remainder_form(has_sign_of_divisor=True),
)
rem = _binary(
    "rem",
    "The remainder with the sign of the dividend.",
    lambda x, y: _remainder(np.fmod, x, y),
    _by_whole_divisor(math.fmod),
    on_integers=lambda x, y: x - int(x / y) * y,
    kind=_remainder_kind,
    plain=remainder_form(has_sign_of_divisor=False),
)
atan2 = _binary("atan2", "The angle of the point (x, y), given y first.", np.arctan2, math.atan2)
atan2d = _binary("atan2d", "As `atan2`, in degrees.", lambda y, x: np.degrees(np.arctan2(y, x)))
hypot = _binary(
    "hypot",
    "sqrt(x^2 + y^2), without overflow.",
    lambda x, y: np.hypot(np.abs(x), np.abs(y)),
    math.hypot,
    is_real=False,
    plain=of_each("np.hypot", 2, on_number="math.hypot"),
)
nthroot = _binary("nthroot", "The real n-th root.", _root)


@base_function("C", plain=of_each("np.logical_xor", 2, Numbers.BOOL))
def xor(A: Any, B: Any) -> Any:
    """True where exactly one argument is not zero."""
    return normalized(np.logical_xor(*expanded("xor", as_logical(A, "xor: A"), as_logical(B, "xor: B"))))
