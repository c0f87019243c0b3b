"""The names that a C function cannot have: the language's own, and those of its library that compilers know."""

_KEYWORDS = """alignas alignof asm auto bool break case char const constexpr continue default do double else enum extern
    false float for goto if inline int linux long main nullptr register restrict return short signed sizeof static
    static_assert struct switch thread_local true typedef typeof union unix unsigned void volatile while"""
# Each of these also comes with f and with l at its end.
_MATH = """acos acosh asin asinh atan atan2 atanh cabs cacos cacosh carg casin casinh catan catanh cbrt ccos ccosh ceil
    cexp cimag clog conj copysign cos cosh cpow cproj creal csin csinh csqrt ctan ctanh drem erf erfc exp exp10 exp2
    expm1 fabs fdim finite floor fma fmax fmin fmod frexp gamma hypot ilogb isinf isnan j0 j1 jn ldexp lgamma llrint
    llround log log10 log1p log2 logb lrint lround modf nan nearbyint nextafter nexttoward pow remainder remquo rint
    round scalb scalbln scalbn significand sin sincos sinh sqrt tan tanh tgamma trunc y0 y1 yn"""
_LIBRARY = """HUGE_VAL INFINITY M_E M_PI NAN NULL abort abs alloca atexit atof atoi atol bcmp bcopy bsearch bzero calloc
    clock div double_t errno exit fclose ffs fgets float_t fopen fork fpclassify fprintf fputc fputs fread free fscanf
    fwrite getc getchar getenv index isalnum isalpha isblank iscntrl isdigit isfinite isgraph isgreater isless islower
    isnormal isprint ispunct isspace isunordered isupper isxdigit labs llabs malloc memchr memcmp memcpy memmove memset
    printf putc putchar puts qsort raise rand random realloc remove rename rewind rindex scanf signal signbit signgam
    snprintf sprintf srand sscanf strcat strchr strcmp strcpy strdup strftime strlen strncat strncmp strncpy strrchr
    strstr strtod system time tolower toupper"""

C_NAMES = frozenset(
    [*_KEYWORDS.split(), *_LIBRARY.split(), *(name + ending for name in _MATH.split() for ending in ("", "f", "l"))]
)
