import json
import math
import warnings

import pytest
from octave_oracle import ANSWERS, all_programs, encoded, written_programs

from nntoolbox.translator import RunError
from nntoolbox.translator.files import Folder, SourceFile
from nntoolbox.translator.running import execute

# Octave refuses to join an empty array of another width, which MATLAB leaves out.
OCTAVE_DIFFERS = "[r(e, [2 1]); 0]"
RECORDED = zip(all_programs(), map(json.loads, ANSWERS.read_text().splitlines()), strict=True)
CASES = [case for case in RECORDED if OCTAVE_DIFFERS not in case[0]]


def outcome(program):
    try:
        with warnings.catch_warnings(action="ignore"):
            variables = execute(SourceFile.parsed(program, "program.m"), Folder(None))
    except RunError:
        return None
    return {name: encoded(value) for name, value in variables.items()}


def agree(ours, theirs):
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours.keys() == theirs.keys() and all(agree(ours[name], theirs[name]) for name in ours)
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(agree, ours, theirs))
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        return math.isclose(ours, theirs, rel_tol=1e-13, abs_tol=1e-15) or (math.isnan(ours) and math.isnan(theirs))
    return ours == theirs


def test_there_are_enough_programs_and_most_of_them_run():
    assert len(written_programs()) >= 300
    assert sum(answer is not None for _, answer in CASES) > 0.6 * len(CASES)


@pytest.mark.parametrize(("program", "answer"), CASES, ids=range(len(CASES)))
def test_program_leaves_the_variables_that_octave_does(program, answer):
    ours = outcome(program)
    assert agree(ours, answer), f"{program}\nours:   {ours}\nOctave: {answer}"
