"""Mathematical functions that act on each element. Each takes a short way for a Python scalar."""

import builtins
import math
import operator
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.declarations import PlainForm, base_function
from nntoolbox.core.declarations import Rule as KindRule
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import ANY, AS_INT, LOGICALS, REALS, Kind, broadcast
from nntoolbox.matlab.base.arguments import choice, quiet, to_floating, to_integer
from nntoolbox.matlab.values import Matrix, cast_to, expanded, normalized, to_numeric

Rule = Callable[..., Any]

_REAL = (float, int)
# The largest number below one half: adding it rounds halves up, and nothing smaller.
_NEARLY_HALF = math.nextafter(0.5, 0)


def _published(name: str, summary: str, function: Rule, kind: Kind | KindRule, plain: PlainForm | None = None) -> Rule:
    """A function under its name, declared unless it has no summary and is only a part of another."""
    function.__name__ = function.__qualname__ = name
    function.__doc__ = summary
    return base_function("y", kind, plain=plain)(function) if summary else function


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


def _unary(
    name: str,
    summary: str,
    on_array: Rule,
    on_scalar: Rule | None = None,
    keeps_class: bool = False,
    kind: Kind | KindRule = ANY,
    plain: PlainForm | None = None,
) -> Rule:
    what = f"{name}: the argument"

    @quiet
    def general(x: Any) -> Any:
        array = to_numeric(x, what)
        if array.dtype.kind in "fc":
            return normalized(on_array(array))
        result = on_array(array.astype(float))
        return normalized(cast_to(result, array.dtype) if keeps_class else result)

    def function(x: Any) -> Any:
        if on_scalar and isinstance(x, _REAL):
            try:
                return on_scalar(float(x))
            except (ValueError, OverflowError):
                pass  # the answer is complex or not finite
        return general(x)

    return _published(name, summary, function, kind, plain)


def _binary(
    name: str, summary: str, on_arrays: Rule, on_scalars: Rule | None = None, kind: Kind | KindRule = ANY
) -> Rule:
    what = f"{name}: an argument"

    @quiet
    def general(x: Any, y: Any) -> Any:
        a, b = expanded(name, to_numeric(x, what), to_numeric(y, what))
        result = on_arrays(to_floating(a, what), to_floating(b, what))
        narrow = [array.dtype for array in (a, b) if array.dtype.kind in "iu" or array.dtype == np.float32]
        return normalized(cast_to(result, narrow[0]) if narrow and result.dtype.kind != "b" else result)

    def function(x: Any, y: Any) -> Any:
        if on_scalars and isinstance(x, _REAL) and isinstance(y, _REAL):
            try:
                return on_scalars(float(x), float(y))
            except (ValueError, ArithmeticError):
                pass  # the general rule knows the special cases
        return general(x, y)

    return _published(name, summary, function, kind)


def _real_within(function: Rule, low: float, high: float = math.inf) -> Rule:
    """A function that turns complex when an element lies outside its real domain."""

    def extended(x: Matrix) -> Any:
        if x.dtype.kind == "c" or not np.count_nonzero(x < low if high == math.inf else (x < low) | (x > high)):
            return function(x)
        result = function(x.astype(np.result_type(x, np.complex64)))
        # On the branch cut above 1, MATLAB's asin and acos take the value from below.
        return np.where(x > high, result.conj(), result) if function in (np.arcsin, np.arccos) else result

    return extended


def _by_parts(function: Rule) -> Rule:
    return lambda x: function(x.real) + 1j * function(x.imag) if x.dtype.kind == "c" else function(x)


def _special(name: str) -> Rule:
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
    return 1.0 if x > 0 else -1.0 if x < 0 else x


def _gamma(x: Matrix) -> Any:
    return np.where((x < 0) & (x == np.floor(x)), np.inf, _special("gamma")(x))


abs = _unary("abs", "The absolute value.", np.abs, builtins.abs, keeps_class=True, kind=_magnitude_kind)
sign = _unary(
    "sign", "1, 0 or -1, as a number is positive, zero or negative.", np.sign, _sign, keeps_class=True, kind=_SAME_SIGN
)
floor = _unary(
    "floor", "Round down.", _by_parts(np.floor), lambda x: float(math.floor(x)), keeps_class=True, kind=_SAME_SIGN
)
ceil = _unary("ceil", "Round up.", _by_parts(np.ceil), lambda x: float(math.ceil(x)), keeps_class=True, kind=_SAME_SIGN)
fix = _unary(
    "fix", "Round toward zero.", _by_parts(np.trunc), lambda x: float(int(x)), keeps_class=True, kind=_SAME_SIGN
)
real = _unary("real", "The real part.", lambda x: x.real.copy(), float, keeps_class=True, kind=_REAL_PART)
imag = _unary("imag", "The imaginary part.", lambda x: x.imag.copy(), keeps_class=True, kind=_REAL_PART)
conj = _unary("conj", "The complex conjugate.", np.conj, float, keeps_class=True)
angle = _unary("angle", "The phase angle, in radians.", np.angle)
sqrt = _unary(
    "sqrt", "The square root, complex for a negative number.", _real_within(np.sqrt, 0), math.sqrt, kind=_ROOT
)
exp = _unary("exp", "The exponential.", np.exp, math.exp, plain=infer.numpy_elementwise("exp", 0))
expm1 = _unary("expm1", "exp(x) - 1, accurate for small x.", np.expm1, math.expm1)
pow2 = _unary("pow2", "Two to the power x.", np.exp2)
log = _unary(
    "log", "The natural logarithm, complex for a negative number.", _real_within(np.log, 0), math.log, kind=_LOGARITHM
)
log2 = _unary("log2", "The logarithm to base 2.", _real_within(np.log2, 0), math.log2, kind=_LOGARITHM)
log10 = _unary("log10", "The logarithm to base 10.", _real_within(np.log10, 0), math.log10, kind=_LOGARITHM)
log1p = _unary("log1p", "log(1 + x), accurate for small x.", _real_within(np.log1p, -1), math.log1p)
nextpow2 = _unary("nextpow2", "The least p with 2^p >= abs(x).", lambda x: np.ceil(np.log2(np.abs(x) + (x == 0))))
sin = _unary("sin", "The sine.", np.sin, math.sin, plain=infer.numpy_elementwise("sin", -1, 1))
cos = _unary("cos", "The cosine.", np.cos, math.cos, plain=infer.numpy_elementwise("cos", -1, 1))
tan = _unary("tan", "The tangent.", np.tan, math.tan, plain=infer.numpy_elementwise("tan"))
cot = _unary("cot", "The cotangent.", lambda x: 1 / np.tan(x))
sec = _unary("sec", "The secant.", lambda x: 1 / np.cos(x))
csc = _unary("csc", "The cosecant.", lambda x: 1 / np.sin(x))
asin = _unary("asin", "The inverse sine.", _real_within(np.arcsin, -1, 1), math.asin)
acos = _unary("acos", "The inverse cosine.", _real_within(np.arccos, -1, 1), math.acos)
atan = _unary("atan", "The inverse tangent.", np.arctan, math.atan, kind=_SAME_SIGN)
acot = _unary("acot", "The inverse cotangent.", lambda x: np.arctan(1 / x))
sinh = _unary("sinh", "The hyperbolic sine.", np.sinh, math.sinh, plain=infer.numpy_elementwise("sinh"))
cosh = _unary("cosh", "The hyperbolic cosine.", np.cosh, math.cosh, plain=infer.numpy_elementwise("cosh"))
tanh = _unary("tanh", "The hyperbolic tangent.", np.tanh, math.tanh, plain=infer.numpy_elementwise("tanh", -1, 1))
coth = _unary("coth", "The hyperbolic cotangent.", lambda x: 1 / np.tanh(x))
sech = _unary("sech", "The hyperbolic secant.", lambda x: 1 / np.cosh(x))
csch = _unary("csch", "The hyperbolic cosecant.", lambda x: 1 / np.sinh(x))
asinh = _unary("asinh", "The inverse hyperbolic sine.", np.arcsinh, math.asinh)
acosh = _unary("acosh", "The inverse hyperbolic cosine.", _real_within(np.arccosh, 1), math.acosh)
atanh = _unary("atanh", "The inverse hyperbolic tangent.", _real_within(np.arctanh, -1, 1), math.atanh)
sind = _unary("sind", "The sine of degrees.", _sine_of_degrees)
cosd = _unary("cosd", "The cosine of degrees.", lambda x: _sine_of_degrees(x, 1))
tand = _unary("tand", "The tangent of degrees.", lambda x: _sine_of_degrees(x) / _sine_of_degrees(x, 1))
cotd = _unary("cotd", "The cotangent of degrees.", lambda x: _sine_of_degrees(x, 1) / _sine_of_degrees(x))
asind = _unary("asind", "The inverse sine, in degrees.", lambda x: asin(x) * (180 / math.pi))
acosd = _unary("acosd", "The inverse cosine, in degrees.", lambda x: acos(x) * (180 / math.pi))
atand = _unary("atand", "The inverse tangent, in degrees.", lambda x: atan(x) * (180 / math.pi))
deg2rad = _unary("deg2rad", "Degrees as radians.", np.radians, math.radians)
rad2deg = _unary("rad2deg", "Radians as degrees.", np.degrees, math.degrees)
sinc = _unary("sinc", "sin(pi x) / (pi x), and 1 at 0.", np.sinc)
erf = _unary("erf", "The error function.", _special("erf"), math.erf)
erfc = _unary("erfc", "The complementary error function.", _special("erfc"), math.erfc)
erfinv = _unary("erfinv", "The inverse error function.", _special("erfinv"))
gamma = _unary("gamma", "The gamma function.", _gamma, math.gamma)
gammaln = _unary("gammaln", "The logarithm of the gamma function.", _special("gammaln"), math.lgamma)
isnan = _unary("isnan", "True for NaN.", np.isnan, math.isnan, kind=_FLAGS)
isinf = _unary("isinf", "True for Inf and -Inf.", np.isinf, math.isinf, kind=_FLAGS)
isfinite = _unary("isfinite", "True for what is neither infinite nor NaN.", np.isfinite, math.isfinite, kind=_FLAGS)

_nearest = _unary(
    "round",
    "",
    _by_parts(lambda x: np.trunc(x + np.copysign(np.nextafter(x.dtype.type(0.5), x.dtype.type(0)), x))),
    lambda x: float(int(x + math.copysign(_NEARLY_HALF, x))),
    keeps_class=True,
)


@base_function("y", _SAME_SIGN)
def round(x: Any, digits: Any = None, kind: str = "decimals") -> Any:
    """Round to a whole number, or to `digits` ``"decimals"`` or ``"significant"`` digits. Halves go away from zero.

    >>> round(2.5), round(-0.5), round(1234.567, 2), round(1234.567, 2, "significant")
    (3.0, -1.0, 1234.57, 1200.0)
    """
    return _nearest(x) if digits is None else _rounded(to_floating(x, "round: x"), digits, kind)


@quiet
def _rounded(array: Matrix, digits: Any, kind: str) -> Any:
    places = np.full(array.shape, to_integer(digits, "round: the number of digits"), array.real.dtype)
    if choice("round", kind, ("decimals", "significant")) == "significant":
        places -= np.floor(np.log10(np.abs(array))) + 1
    scale = 10 ** np.abs(places)
    rounded = np.where(places >= 0, _nearest(array * scale) / scale, _nearest(array / scale) * scale)
    return normalized(np.where(np.isfinite(rounded), rounded, array))


def _remainder(function: Rule, x: Matrix, y: Matrix) -> Any:
    """A quotient within round-off of a whole number leaves nothing, so that mod(0.3, 0.1) is 0."""
    if "c" in (x.dtype.kind, y.dtype.kind):
        raise ArgumentError("mod and rem need real numbers, got complex ones.")
    quotient = x / y
    exact = (y != np.rint(y)) & (np.abs(quotient - np.rint(quotient)) <= sys.float_info.epsilon * np.abs(quotient))
    return np.where(exact, 0, function(x, y))


def _by_whole_divisor(function: Rule) -> Rule:
    def remainder(x: float, y: float) -> float:
        if y != int(y):
            raise ValueError("a fractional divisor needs the allowance for round-off")
        return float(function(x, y))

    return remainder


def _root(x: Matrix, n: Matrix) -> Any:
    if ((x < 0) & (n % 2 != 1)).any():
        raise ArgumentError("nthroot: a negative number has a real root only for an odd n.")
    root = np.sign(x) * np.abs(x) ** (1 / n)
    return np.where(np.rint(root) ** n == x, np.rint(root), root)


mod = _binary(
    "mod",
    "The remainder with the sign of the divisor; mod(x, 0) is x.",
    lambda x, y: np.where(y == 0, x, _remainder(np.mod, x, y)),
    _by_whole_divisor(operator.mod),
    _remainder_kind,
)
rem = _binary(
    "rem",
    "The remainder with the sign of the dividend.",
    lambda x, y: _remainder(np.fmod, x, y),
    _by_whole_divisor(math.fmod),
    _remainder_kind,
)
atan2 = _binary("atan2", "The angle of the point (x, y), given y first.", np.arctan2, math.atan2)
atan2d = _binary("atan2d", "As `atan2`, in degrees.", lambda y, x: np.degrees(np.arctan2(y, x)))
hypot = _binary("hypot", "sqrt(x^2 + y^2), without overflow.", lambda x, y: np.hypot(np.abs(x), np.abs(y)), math.hypot)
nthroot = _binary("nthroot", "The real n-th root.", _root)
xor = _binary("xor", "True where exactly one argument is not zero.", np.logical_xor)


def _whole(name: str, function: Rule) -> Rule:
    def on_integers(x: Matrix, y: Matrix) -> Any:
        if not all(((np.abs(part) <= 2**53) & (part == np.rint(part))).all() for part in (x, y)):
            raise ArgumentError(f"{name}: the arguments must be whole numbers up to 2^53.")
        return function(x.astype(np.int64), y.astype(np.int64)).astype(float)

    return on_integers


gcd = _binary("gcd", "The greatest common divisor.", _whole("gcd", np.gcd))
lcm = _binary("lcm", "The least common multiple.", _whole("lcm", np.lcm))
bitand = _binary("bitand", "The bits set in both.", _whole("bitand", np.bitwise_and))
bitor = _binary("bitor", "The bits set in either.", _whole("bitor", np.bitwise_or))
bitxor = _binary("bitxor", "The bits set in exactly one.", _whole("bitxor", np.bitwise_xor))
bitget = _binary("bitget", "Bit number k, the lowest being 1.", _whole("bitget", lambda x, k: x >> (k - 1) & 1))
_shifted = _binary("bitshift", "", _whole("bitshift", lambda x, k: np.floor(np.ldexp(x, k))))


@base_function()
def bitshift(x: Any, k: Any) -> Any:
    """The bits moved left by `k`, or right for a negative `k`. Those that leave an integer class are lost."""
    array = to_numeric(x, "bitshift: x")
    shifted = to_numeric(_shifted(array.astype(float), k))
    return normalized(shifted.astype(np.int64).astype(array.dtype) if array.dtype.kind in "iu" else shifted)
