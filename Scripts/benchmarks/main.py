"""Times flipbook beside its peers on one core at 1080p, and against itself on larger scenes."""

import argparse
import math
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

import flipbook
import llvmpipe_peer
import numpy as np
import scaling
import skia_peer
import vanish_peer
from flipbook import Pixels


class Peer(Protocol):
    name: str

    def render(self, frames: range) -> float:
        """CPU seconds."""

    def picture(self, frame: int) -> Pixels: ...


@dataclass(frozen=True)
class Race:
    scene: str
    make_peer: Callable[[], Peer]
    frames: range
    target: float
    """The least speed, as a multiple of the peer's."""


RACES = [
    Race("cards", partial(skia_peer.SkiaPeer, skia_peer.cards), range(120), 3),
    Race("bench-blur", partial(skia_peer.SkiaPeer, skia_peer.blur), range(120), 8),
    Race("bench-noise", partial(llvmpipe_peer.LlvmpipePeer, llvmpipe_peer.CLOUDS), range(60), 0.5),
    Race("vanish", partial(skia_peer.SkiaPeer, vanish_peer.vanish), range(7, 54), 8),
]
SAME_PICTURE_DECIBELS = 33


def least(rounds: int, *runs: Callable[[], float]) -> list[float]:
    """The best time of each, with the runs interleaved so that they meet the same noise."""
    times = [[run() for run in runs] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def psnr(first: Pixels, second: Pixels) -> float:
    error = float(np.mean((first[..., :3].astype(np.float32) - second[..., :3]) ** 2))
    return 10 * math.log10(255**2 / max(error, 1e-6))


def run_race(race: Race, rounds: int) -> bool:
    """Prints a row, and returns whether the two drew the same picture."""
    scene, peer = flipbook.ROOT / "Scenes" / f"{race.scene}.yaml", race.make_peer()
    middle = race.frames[len(race.frames) // 2]
    likeness = psnr(flipbook.picture(scene, middle), peer.picture(middle))
    sampled = race.frames[::4]
    ours, theirs = least(
        rounds,
        lambda: flipbook.render(scene, race.frames) / len(race.frames),
        lambda: peer.render(sampled) / len(sampled),
    )
    verdict = "" if theirs / ours >= race.target else ", missed"
    print(
        f"| {scene.name} | {peer.name} | {theirs * 1000:.1f} | {ours * 1000:.2f} | {theirs / ours:.2f}× "
        f"| {race.target:g}×{verdict} | {likeness:.0f} |",
        flush=True,
    )
    return likeness >= SAME_PICTURE_DECIBELS


def main() -> int:
    names = [race.scene for race in RACES] + ["scaling"]
    parser = argparse.ArgumentParser(prog="Scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="any of " + ", ".join(names) + "; all by default")
    parser.add_argument("--rounds", type=int, default=3, help="how often each is timed; the best counts")
    options = parser.parse_args()
    if unknown := set(options.names) - set(names):
        parser.error(f"there is no benchmark {min(unknown)}")
    chosen = options.names or names

    differing = []
    if races := [race for race in RACES if race.scene in chosen]:
        print("| scene | peer | peer, ms | flipbook, ms | speed | target | PSNR, dB |\n" + "|---" * 7 + "|")
        differing = [race.scene for race in races if not run_race(race, options.rounds)]
    if "scaling" in chosen:
        print("\n| work | result | target |\n|---|---|---|")
        with tempfile.TemporaryDirectory() as folder:
            for row in scaling.rows(Path(folder), partial(least, options.rounds)):
                print("| " + " | ".join(row) + " |", flush=True)
    for scene in differing:
        print(f"bench: the peer drew another picture for {scene}, so its ratio means nothing", file=sys.stderr)
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
