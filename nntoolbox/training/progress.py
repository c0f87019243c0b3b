"""What training shows as it goes: MATLAB's lines, and a bar for long runs."""

import math
import sys
from typing import Any

from nntoolbox.core.formats import number_string
from nntoolbox.core.messages import say
from nntoolbox.model.network import Network
from nntoolbox.training.interrupts import notebook_shell

_BAR_AFTER_SECONDS = 1.0
# The states that a line shows: the label, and the parameter that limits each.
_SHOWN = {"gradient": ("Gradient", "min_grad"), "mu": ("Mu", "mu_max"), "val_fail": ("Validation Checks", "max_fail")}


def _is_watched() -> bool:
    return notebook_shell() is not None or (sys.stderr is not None and sys.stderr.isatty())


class Progress:
    def __init__(self, net: Network, parameters: dict[str, Any]) -> None:
        self._name, self._measure, self._limits = net.trainFcn.upper(), net.performFcn.upper(), parameters
        self._terse, show = net.toolbox_release.terse_progress, parameters["show"]
        prints = not math.isnan(show) and (self._terse or parameters["showCommandLine"])
        self.every = (max(show, 1) if show > 0 else math.inf) if prints else 0
        self.bar_after = _BAR_AFTER_SECONDS if parameters["showWindow"] and not prints else math.inf
        self._bar: Any = None
        self._net = net

    def _print_heading(self) -> None:
        if self._net.version < 8:
            say(f"Training with {self._name}.")
        else:
            say(f"Calculation mode: MEX\n \nTraining {self._net.name} with {self._name}.")

    def print_line(self, row: dict[str, float]) -> None:
        if not (row["epoch"] or self._terse):
            self._print_heading()
        print(self._terse_line(row) if self._terse else self._full_line(row))

    def _terse_line(self, row: dict[str, float]) -> str:
        limits = self._limits
        parts = [self._name, f"Epoch {row['epoch']:g}/{limits['epochs']:g}"]
        if math.isfinite(limits["time"]) and limits["time"]:
            parts.append(f"Time {100 * row['time'] / limits['time']:.1f}%")
        if not math.isnan(row["perf"]):
            parts.append(f"{self._measure} {row['perf']:g}/{limits.get('goal', 0):g}")
        if "gradient" in row:
            parts.append(f"Gradient {row['gradient']:g}/{limits['min_grad']:g}")
        return ", ".join(parts) + ("." if self._name == "TRAINB" else "")

    def _full_line(self, row: dict[str, float]) -> str:
        limits = self._limits
        parts = [f"Epoch {row['epoch']:.0f}/{number_string(limits['epochs'])}", f"Time {number_string(row['time'])}"]
        for name, (label, limit) in {"perf": ("Performance", "goal"), **_SHOWN}.items():
            # The trainers that go sample by sample have no gradient, and show no validation checks either.
            if name in row and limit in limits and (name != "val_fail" or "min_grad" in limits):
                parts.append(f"{label} {number_string(float(row[name]))}/{number_string(limits[limit])}")
        return ", ".join(parts)

    def update_bar(self, epoch: int, perf: float) -> None:
        if self._bar is None:
            if not _is_watched():
                self.bar_after = math.inf
                return
            from tqdm import tqdm

            total = int(self._limits["epochs"]) if math.isfinite(self._limits["epochs"]) else None
            self._bar = tqdm(desc=self._name.lower(), total=total, initial=epoch, unit="epoch")
        if not math.isnan(perf):
            self._bar.set_postfix_str(f"{self._measure.lower()} {perf:.4g}", refresh=False)
        self._bar.update(epoch - self._bar.n)

    def close_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def print_stop(self, stop: str) -> None:
        if not self.every:
            return
        if not self._terse:
            print(f"Training with {self._name} completed: {stop}\n")
        elif "min_grad" not in self._limits or not stop.startswith(("Maximum", "Minimum")):
            print(f"{self._name}, {stop}\n")
        else:
            print(f"{self._name}, {stop[:-1]}, performance goal was not met.\n")
