"""Record Octave's answers to each *_cases.m, or of those named. It needs its image, signal and statistics packages."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
GIVEN = "A = [4 -2 7; 1 9 0]; S = [4 1 2; 1 5 3; 2 3 8]; N = reshape(1:24, 2, 3, 4); v = [3 1 4 1 5 9 2 6];"
PRELUDE = r"""
warning off
pkg load image signal statistics
function text = listed(parts)
  text = ['[' strjoin(parts(:)', ',') ']'];
end
function text = numbers(x)
  text = strrep(listed(arrayfun(@(y) sprintf('%.17g', y), full(double(x)), 'UniformOutput', false)), 'Inf', 'Infinity');
  text = regexprep(text, 'NA(?!N)', 'NaN');
end
function text = encoded(x)
  if isstruct(x)
    data = listed(cellfun(@(name) ['["' name '",' encoded(x.(name)) ']'], fieldnames(x), 'UniformOutput', false));
  elseif iscell(x)
    data = listed(cellfun(@encoded, x, 'UniformOutput', false));
  elseif ischar(x)
    data = jsonencode(x(:)');
  elseif isa(x, 'int64') || isa(x, 'uint64')
    data = listed(arrayfun(@(y) strtrim(disp(y)), x, 'UniformOutput', false));
  elseif iscomplex(x)
    data = numbers([real(x(:)); imag(x(:))]);
  else
    data = numbers(x);
  end
  text = sprintf('["%s",%s,%s]', class(x), numbers(size(x)), data);
end
function answer(code__)
  eval(code__);
  for name__ = setdiff(who(), {'code__', 'ans', 'A', 'S', 'N', 'v'})'
    found__.(name__{1}) = eval(name__{1});
  end
  disp(encoded(found__));
end
"""


def case_files():
    return sorted(HERE.glob("*_cases.m"))


def cases_in(file):
    return [line for line in file.read_text(encoding="utf-8").splitlines() if line and not line.startswith("%")]


def answers_file(file):
    return file.with_name(file.name.replace("_cases.m", "_answers.jsonl"))


def record(file):
    calls = ["answer('{}')".format(f"{GIVEN} {case}".replace("'", "''")) for case in cases_in(file)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "answers.m").write_text(PRELUDE + "\n".join(calls))
        printed = subprocess.run(["octave-cli", "answers.m"], cwd=folder, stdout=subprocess.PIPE, text=True, check=True)
    answers = (dict(json.loads(line)[2]) for line in printed.stdout.splitlines())
    lines = [json.dumps(pair, separators=(",", ":")) + "\n" for pair in zip(cases_in(file), answers, strict=True)]
    answers_file(file).write_text("".join(lines))


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:] or case_files()):
        record(file)
