import json
import math
import re

import pytest
from octave_oracle import ANSWERS, all_programs, encoded, valid_programs, written_programs
from running_text import run_text

from nntoolbox.matlab import caught
from nntoolbox.translator import RunError

# Octave refuses to join an empty array of another width, which MATLAB leaves out.
OCTAVE_DIFFERS = "[r(e, [2 1]); 0]"
RECORDED = zip(all_programs(), map(json.loads, ANSWERS.read_text().splitlines()), strict=True)
CASES = [case for case in RECORDED if OCTAVE_DIFFERS not in case[0]]


ERROR_KINDS = {
    "MATLAB:subsassigndimmismatch": "assignment",
    "MATLAB:badsubscript": "subscript",
    "MATLAB:dimagree": "operands",
    "MATLAB:innerdim": "operands",
    "MATLAB:catenate:dimensionMismatch": "concatenation",
    "MATLAB:UndefinedFunction": "undefined",
    "MATLAB:unassignedOutputs": "undefined",
    "MATLAB:mixedClasses": "classes",
}


def outcome(program):
    try:
        variables = run_text(program)
    except RunError as error:
        assert not re.search(r"\w+Error: ", str(error)), "Python's own error got through"
        return ERROR_KINDS.get(caught(error.__cause__).identifier, "other") if error.__cause__ else "other"
    return {name: encoded(value) for name, value in variables.items()}


def agree(ours, theirs):
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours.keys() == theirs.keys() and all(agree(ours[name], theirs[name]) for name in ours)
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(agree, ours, theirs))
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        return math.isclose(ours, theirs, rel_tol=1e-13, abs_tol=1e-15) or (math.isnan(ours) and math.isnan(theirs))
    return ours == theirs


def test_there_are_enough_programs_and_the_valid_ones_run():
    assert len(written_programs()) >= 300
    answers = dict(CASES)
    assert all(isinstance(answers[program], dict) for program in valid_programs())


@pytest.mark.parametrize(("program", "answer"), CASES, ids=range(len(CASES)))
def test_program_leaves_the_variables_that_octave_does(program, answer):
    ours = outcome(program)
    assert agree(ours, answer), f"{program}\nours:   {ours}\nOctave: {answer}"
