"""A hand-written training loop, timed through ``nntoolbox run`` and through GNU Octave. Both times include start-up."""

import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Online backpropagation as coursework writes it. The data are formulas, so that no random stream is involved.
SCRIPT = """
X = sin((1:4)' * (1:200) / 7);
T = 0.5 + 0.3 * sin(X(1,:) .* X(2,:) + X(3,:));
[inputs, samples] = size(X);
hidden = 10;
W1 = 0.5 * cos((1:hidden)' * (1:inputs));
b1 = zeros(hidden, 1);
W2 = 0.5 * sin(1:hidden);
b2 = 0;
lr = 0.5;
for epoch = 1:1000
    total = 0;
    for k = 1:samples
        x = X(:,k);
        h = 1 ./ (1 + exp(-(W1 * x + b1)));
        y = 1 / (1 + exp(-(W2 * h + b2)));
        e = T(k) - y;
        d2 = e * y * (1 - y);
        d1 = (W2' * d2) .* h .* (1 - h);
        W2 = W2 + lr * d2 * h';
        b2 = b2 + lr * d2;
        W1 = W1 + lr * d1 * x';
        b1 = b1 + lr * d1;
        total = total + e^2;
    end
    history(epoch) = total / samples;
end
fprintf('%.15g\\n', history(end));
"""


def _timed(command: list[str]) -> tuple[float, float]:
    start = time.perf_counter()
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return time.perf_counter() - start, float(printed)


def measure() -> tuple[float, float, bool]:
    """Our seconds, Octave's seconds, and whether the final errors agree. Each is the best of three runs."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "backpropagation.m")
        script.write_text(SCRIPT)
        commands = [sys.executable, "-m", "nntoolbox", "run", str(script)], ["octave", "-q", str(script)]
        runs = [[_timed(command) for command in commands] for _ in range(3)]
    (ours, our_error), (theirs, their_error) = map(min, zip(*runs, strict=True))
    return ours, theirs, math.isclose(our_error, their_error, rel_tol=1e-6)


if __name__ == "__main__":
    ours, theirs, agree = measure()
    print(f"nntoolbox {ours:.2f} s, Octave {theirs:.2f} s: {theirs / ours:.1f} times as fast; results agree: {agree}")
