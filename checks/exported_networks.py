"""Check that every saved network's C, ONNX and equations agree with `sim`.

    python checks/exported_networks.py ../shared

The folder's reference/files holds the MAT-files, which are other people's and stay out of the project. It needs gcc.
"""

import argparse
import sys
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox import Cell, Network, equations, explain, load
from nntoolbox.cli.show import nested
from nntoolbox.processing.mappings import reverse_all

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from exported_runs import Case, by_hand, case, error, in_c, in_onnx

# As shares of the output's scale. The equations have their default digits, which aim at 1e-6 on other samples.
TOLERANCES = {"C": 1e-10, "ONNX": 1e-10, "explain": 1e-10, "equations": 1e-5}
STEPS, SAMPLES = 8, 5


def networks(folder: Path) -> Iterator[tuple[str, Network]]:
    for file in sorted(folder.glob("*.mat")):
        for name, value in load(file).items():
            yield from ((f"{file.name}: {at}", part) for at, part in nested(value, name) if isinstance(part, Network))


def with_data(net: Network) -> tuple[Any, Any, Any]:
    """Inputs and states from the inputs' ranges. Some samples lie by a radial basis layer's centres."""
    random = np.random.default_rng(1)

    def inputs(steps: int) -> Cell | None:
        signals = []
        for port in net.input_list:
            low, high = np.where(np.isfinite(port.range), port.range, [-1, 1]).T
            signals.append(random.uniform(low, high, (SAMPLES, steps, port.size)).T)
        if steps and net.layers[0].transferFcn == "radbas":
            centres = reverse_all(net.inputs[0].mappings(), random.choice(net.IW[0, 0], steps).T)
            signals[0][:, :, 0] = 0.99 * centres + 0.01 * signals[0][:, :, 0]
        return Cell.from_signals(signals) if steps else None

    past = [random.uniform(-1, 1, (size, net.numLayerDelays, SAMPLES)) for size in net.layer_sizes]
    return inputs(STEPS), inputs(net.numInputDelays), Cell.from_signals(past) if net.numLayerDelays else None


def explained(each: Case) -> Any:
    """The outputs for the first sample's first step."""
    xi, ai = ([past[:, :, :1] for name, past in each.past.items() if name[0] == letter] for letter in "xa")
    states = [Cell.from_signals(signals) if signals and signals[0].size else None for signals in (xi, ai)]
    values, result = explain(each.net, each.x[:, 0, :1], *states).values, each.y.copy()
    result[:, 0, :1] = np.vstack([values[f"y{k + 1}"] for k in range(each.net.numOutputs)])
    return result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds reference/")
    with warnings.catch_warnings(action="ignore"):
        found = dict(networks(parser.parse_args().shared / "reference" / "files"))
    cases = [case(net, *with_data(net)) for net in found.values()]
    with tempfile.TemporaryDirectory() as folder:
        results = {
            "C": in_c(cases, Path(folder), optimised="-O1"),
            "ONNX": [in_onnx(each, Path(folder)) for each in cases],
            "explain": list(map(explained, cases)),
            "equations": [by_hand(equations(each.net), each) for each in cases],
        }
    failures = 0
    for form, outputs in results.items():
        errors = {title: error(got, each.y) for title, got, each in zip(found, outputs, cases, strict=True)}
        wrong = [f"{title} differs by {size:.2g}" for title, size in errors.items() if size > TOLERANCES[form]]
        agreeing = f"{len(errors) - len(wrong)} of {len(errors)} networks agree"
        print(f"{form}: {agreeing}; the largest difference is {max(errors.values()):.2g}", *wrong, sep="\n  ")
        failures += len(wrong)
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
