"""What all the tables share: how rounds are timed, pictures compared and targets reported."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from flipbook import Pixels

Row = tuple[str, ...]


@dataclass
class Judge:
    rounds: int
    folder: Path
    """For scenes and outputs; it is removed afterwards."""
    differing: list[str] = field(default_factory=list)
    """The work in which the peer made something else, so that its ratio means nothing."""

    def least(self, *runs: Callable[[], float]) -> list[float]:
        """The best time of each, with the runs interleaved so that they meet the same noise."""
        times = [[run() for run in runs] for _ in range(self.rounds)]
        return [min(column) for column in zip(*times, strict=True)]

    def likeness(self, work: str, first: Pixels, second: Pixels, floor: float) -> str:
        """The PSNR in decibels. `floor` lies a little under what the two renderers reach for the same picture."""
        error = float(np.mean((first[..., :3].astype(np.float32) - second[..., :3]) ** 2))
        decibels = 10 * math.log10(255**2 / max(error, 1e-6))
        if decibels < floor:
            self.differing.append(work)
        return f"{decibels:.0f}"


def at_least(ratio: float, target: float) -> str:
    return f"{target:g}×" + ("" if ratio >= target else ", missed")


def at_most(ratio: float, target: float) -> str:
    return f"at most {target:g}×" + ("" if ratio <= target else ", missed")
