"""Runs the release build and measures it from outside."""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("FLIPBOOK", str(ROOT / ".build/release/flipbook"))
WIDTH, HEIGHT = 1920, 1080

Pixels = NDArray[np.uint8]


def measure(*arguments: str | Path) -> float:
    """CPU seconds of the whole process, start-up included."""
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen([BINARY, *arguments], stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            errors.seek(0)
            raise RuntimeError(f"flipbook {arguments} failed:\n{errors.read().decode()}")
    return usage.ru_utime + usage.ru_stime


def render(scene: Path, frames: range) -> float:
    """On one thread, down to finished 8-bit RGBA that is then discarded."""
    return measure("render", scene, "-o", "null", "--jobs", "1", "--frames", f"{frames[0]}..{frames[-1]}")


def peak_megabytes(scene: Path, frames: range) -> float:
    """As the process reports it: a child's `ru_maxrss` starts from its parent's."""
    command = [BINARY, "render", str(scene), "-o", "null", "--stats", "--frames", f"{frames[0]}..{frames[-1]}"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return float(next(line for line in report.splitlines() if line.startswith("peak memory")).split()[2])


def picture(scene: Path, frame: int) -> Pixels:
    command = [BINARY, "render", str(scene), "-o", "-", "--frames", str(frame)]
    raw = subprocess.run(command, capture_output=True, check=True).stdout
    return np.frombuffer(raw, np.uint8).reshape(HEIGHT, WIDTH, 4)
