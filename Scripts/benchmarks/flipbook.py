"""Runs the release build and measures it from outside."""

import os
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("FLIPBOOK", str(ROOT / ".build/release/flipbook"))
WIDTH, HEIGHT, FPS = 1920, 1080, 30

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Run:
    """Seconds of the whole process and its children, start-up included."""

    cpu: float
    wall: float
    report: str

    @property
    def peak_megabytes(self) -> float:
        """As the process reports it under `--stats`: a child's `ru_maxrss` starts from its parent's."""
        return float(next(line for line in self.report.splitlines() if line.startswith("peak memory")).split()[2])


def run(*arguments: str | Path, environment: dict[str, str] | None = None) -> Run:
    """Each run starts with an empty shader cache, so that compiling counts."""
    with tempfile.TemporaryFile() as errors, tempfile.TemporaryDirectory() as cache:
        variables = {**os.environ, "XDG_CACHE_HOME": cache, **(environment or {})}
        start = time.perf_counter()
        child = subprocess.Popen([BINARY, *arguments], stdout=subprocess.DEVNULL, stderr=errors, env=variables)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        errors.seek(0)
        report = errors.read().decode()
    if status != 0:
        raise RuntimeError(f"flipbook {arguments} failed:\n{report}")
    return Run(usage.ru_utime + usage.ru_stime, wall, report)


def render(scene: Path, frames: range, *options: str) -> float:
    """CPU seconds on one thread, down to finished 8-bit RGBA that is then discarded."""
    return run("render", scene, "-o", "null", "--jobs", "1", "--frames", f"{frames[0]}..{frames[-1]}", *options).cpu


def peak_megabytes(scene: Path, frames: range) -> float:
    return run("render", scene, "-o", "null", "--stats", "--frames", f"{frames[0]}..{frames[-1]}").peak_megabytes


def picture(scene: Path, frame: int) -> Pixels:
    command = [BINARY, "render", str(scene), "-o", "-", "--frames", str(frame)]
    raw = subprocess.run(command, capture_output=True, check=True).stdout
    return np.frombuffer(raw, np.uint8).reshape(HEIGHT, WIDTH, 4)


@contextmanager
def preview(scene: Path) -> Iterator[Callable[[str], bytes]]:
    """Starts the preview, and gives a function that fetches one of its routes."""
    command = [BINARY, "preview", str(scene), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            address = next(word for line in server.stdout or [] for word in line.split() if word.startswith("http"))
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            yield lambda route: browser.open(address + route).read()
        finally:
            server.terminate()
