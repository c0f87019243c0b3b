"""The programs that are compared with GNU Octave. Run this file, with Octave installed, to record its answers."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from careless_programs import careless_program
from valid_programs import valid_program

from nntoolbox import Cell, Struct
from nntoolbox.matlab.values import class_of, shape_of, to_numeric

ORACLE = Path(__file__).parent / "oracle"
ANSWERS = ORACLE / "answers.jsonl"


# The kinds of error, by Octave's identifier and message. The first that fits counts.
OCTAVE_ERRORS = {
    r"=: nonconformant|must have the same size|dimensions mismatch$": "assignment",
    r"resize": "other",
    r"Octave:index-out-of-bounds|Octave:invalid-index |out of bound": "subscript",
    r"Octave:nonconformant-args": "operands",
    r"(vertical|horizontal) dimensions mismatch": "concatenation",
    r"Octave:undefined-function.* undefined": "undefined",
    r"binary operator .* not implemented for 'u?int\d+ \w+' by 'u?int": "classes",
}


def written_programs():
    text = (ORACLE / "programs.m").read_text(encoding="utf-8")
    return [block.strip() for block in re.split(r"\n(?! )", text) if block.strip() and not block.startswith("%")]


def encoded(value):
    """A value as oracle/encoded.m writes it."""
    if isinstance(value, Struct | Cell):
        items = [value] if isinstance(value, Struct) else list(value)
        is_struct = class_of(value) == "struct"
        items = [{name: encoded(item[name]) for name in item} if is_struct else encoded(item) for item in items]
    else:
        numbers = to_numeric(value).ravel(order="F")
        items = (np.concatenate([numbers.real, numbers.imag]) if numbers.imag.any() else numbers.real).tolist()
    return [class_of(value), list(shape_of(value)), items]


def octave_answers(programs):
    """The variables that each program leaves, or the kind of error that stops it."""
    with tempfile.TemporaryDirectory() as folder:
        for k, program in enumerate(programs):
            script, *functions = re.split(r"\n  (?=function )", program)
            Path(folder, str(k)).mkdir()
            Path(folder, str(k), f"program{k}.m").write_text(script + "\n")
            for function in functions:
                name = re.match(r"function (?:[^=(]*= )?(\w+)", function)[1]
                Path(folder, str(k), f"{name}.m").write_text(function + "\n")
        Path(folder, "outcome.m").write_text(
            "function outcome(varargin)\n source(varargin{1});\n variables_ = struct();\n"
            " for name_ = setdiff(who()', {'varargin', 'variables_'}), variables_.(name_{1}) = eval(name_{1}); end\n"
            " disp(['@' encoded(variables_)]);\nend\n"
        )
        driver = (
            f"warning('off', 'all'); addpath('{ORACLE}', '{folder}'); for k = 0:{len(programs) - 1}, "
            f"cd(sprintf('{folder}/%d', k)); clear -global; clear -functions; try, outcome(sprintf('program%d.m', k)); "
            "catch problem, disp(['@' jsonencode([problem.identifier ' ' problem.message])]); end, end"
        )
        printed = subprocess.run(["octave", "-q", "--eval", driver], capture_output=True, text=True, check=True).stdout
    answers = [json.loads(line[1:]) for line in printed.splitlines() if line.startswith("@")]
    return [error_kind(answer) if isinstance(answer, str) else answer[2][0] for answer in answers]


def error_kind(complaint):
    return next((kind for pattern, kind in OCTAVE_ERRORS.items() if re.search(pattern, complaint)), "other")


def valid_programs():
    return [valid_program(seed) for seed in range(600)]


def all_programs():
    return written_programs() + [careless_program(seed) for seed in range(300)] + valid_programs()


if __name__ == "__main__":
    lines = (json.dumps(answer, separators=(",", ":")) for answer in octave_answers(all_programs()))
    ANSWERS.write_text("".join(f"{line}\n" for line in lines))
