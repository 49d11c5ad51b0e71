"""Times the GPU back end, and compares its pictures with the processor's. It needs only NumPy and a release build.

python3 Scripts/benchmarks/gpu.py [--flipbook PATH] [--rounds N] [speed] [agreement]
"""

import argparse
import math
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
SCENES = ROOT / "Scenes"
# Each scene's own scale, at which it has 1920 × 1080 pixels.
TIMED = {"cards": 1, "blur-fade": 3, "dissolve": 3, "vanish": 3}
LEAST_DECIBELS = 45
MOST_LEVELS = 4


@dataclass
class Stats:
    device: str
    start_seconds: float
    fps: float
    frames: int
    reused: int


@dataclass
class Flipbook:
    path: str
    rounds: int

    def render(self, scene: Path, output: str, backend: str, *options: str) -> subprocess.CompletedProcess[bytes]:
        command = [self.path, "render", str(scene), "-o", output, "--backend", backend, *options]
        result = subprocess.run(command, capture_output=True, check=False)
        if result.returncode:
            sys.exit(f"{' '.join(command)}\n{result.stderr.decode()}")
        return result

    def stats(self, name: str, backend: str, *options: str) -> Stats:
        """The round with the median speed."""
        rounds = [self.one_round(SCENES / f"{name}.yaml", backend, *options) for _ in range(self.rounds)]
        return sorted(rounds, key=lambda stats: stats.fps)[len(rounds) // 2]

    def one_round(self, scene: Path, backend: str, *options: str) -> Stats:
        text = self.render(scene, "null", backend, "--stats", *options).stderr.decode()
        rows = dict(re.findall(r"^([a-z -]+?)  +(.+)$", text, re.MULTILINE))
        keys = "start-up", "speed", "frames", "reused"
        start, speed, frames, reused = (rows.get(key, "0").split()[0] for key in keys)
        return Stats(rows["device"], float(start), float(speed), int(frames), int(reused))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    print("|" + "---|" * len(names))


def speed(flipbook: Flipbook) -> None:
    """`--no-cache` draws every frame, and ten times the frame rate makes the runs long enough to time."""
    header("scene", "size", "GPU, fps", "CPU, fps", "GPU as written, fps", "frames (reused)", "start-up, s")
    for name, scale in TIMED.items():
        for size, factor in ("1080p", 1), ("4K", 2):
            sized = ("--scale", str(scale * factor))
            gpu = flipbook.stats(name, "gpu", *sized, "--no-cache", "--fps", "300")
            cpu = flipbook.stats(name, "cpu", *sized, "--fps", "300")
            plain = flipbook.stats(name, "gpu", *sized)
            frames = f"{plain.frames} ({plain.reused})"
            row(name, size, f"{gpu.fps:.0f}", f"{cpu.fps:.0f}", f"{plain.fps:.0f}", frames, f"{gpu.start_seconds:.2f}")
    gpu = flipbook.stats("bench-march", "gpu", "--no-cache", "--fps", "300")
    cpu = flipbook.stats("bench-march", "cpu")
    print(f"\nbench-march: {gpu.fps:.0f} fps against {cpu.fps:.1f}, {gpu.fps / cpu.fps:.1f}×, on {gpu.device}")


def agreement(flipbook: Flipbook) -> bool:
    """Three frames a second of every scene. The GPU's must also repeat, with other jobs and without caches."""
    header("scene", "least PSNR, dB", "greatest difference", "repeats")
    agree = True
    crowded = [Path(__file__).parent / f"scenes/bench-{name}.yaml" for name in ("glyphs", "strokes")]
    for scene in sorted(SCENES.glob("*.yaml")) + crowded:
        cpu = flipbook.render(scene, "-", "cpu", "--fps", "3", "--stats")
        gpu = flipbook.render(scene, "-", "gpu", "--fps", "3").stdout
        repeats = gpu == flipbook.render(scene, "-", "gpu", "--fps", "3", "--jobs", "2", "--no-cache").stdout
        count = int(re.findall(r"^frames +(\d+)", cpu.stderr.decode(), re.MULTILINE)[0])
        frames = (np.frombuffer(pixels, np.uint8).reshape(count, -1, 4) for pixels in (cpu.stdout, gpu))
        square, greatest = 1e-9, 0
        for first, second in zip(*frames, strict=True):
            # Premultiplied, since the colour of a pixel that is nearly clear means little.
            differing = np.flatnonzero(first.view(np.uint32) != second.view(np.uint32))
            a, b = (pixels[differing].astype(np.float32) for pixels in (first, second))
            for pixels in a, b:
                pixels[:, :3] *= pixels[:, 3:] / 255
            square = max(square, float(np.square(a - b).sum()) / first.size)
            greatest = max(greatest, round(float(np.abs(a - b).max(initial=0))))
        decibels = 10 * math.log10(255**2 / square)
        row(scene.stem, f"{decibels:.0f}" if greatest else "same", greatest, "yes" if repeats else "NO")
        agree = agree and repeats and decibels >= LEAST_DECIBELS and greatest <= MOST_LEVELS
    return agree


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flipbook", default=str(ROOT / ".build/release/flipbook"))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("tables", nargs="*", help="speed, agreement, or by default both")
    arguments = parser.parse_args()
    tables = set(arguments.tables or ["speed", "agreement"])
    if not tables <= {"speed", "agreement"}:
        parser.error("the tables are speed and agreement")
    flipbook = Flipbook(arguments.flipbook, arguments.rounds)
    if "speed" in tables:
        speed(flipbook)
    if "agreement" in tables and not agreement(flipbook):
        sys.exit("the back ends disagree")


main()
