"""flipbook beside other renderers, drawing the same frames on one core."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

import flipbook
import llvmpipe_peer
import photo
import skia_peer
import vanish_peer
from flipbook import Pixels
from judging import Judge, Row, at_least
from skia_peer import SkiaPeer

HEADER: Row = ("scene", "peer", "peer, ms", "flipbook, ms", "speed", "target", "PSNR, dB")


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
    least_decibels: float

    def rows(self, judge: Judge) -> Iterator[Row]:
        scene, peer = self.scene_file(judge.folder), self.make_peer()
        middle, sampled = self.frames[len(self.frames) // 2], self.frames[::8]
        likeness = judge.likeness(
            scene.name, flipbook.picture(scene, middle), peer.picture(middle), self.least_decibels
        )
        ours, theirs = judge.least(
            lambda: flipbook.render(scene, self.frames) / len(self.frames),
            lambda: peer.render(sampled) / len(sampled),
        )
        times = f"{theirs * 1000:.1f}", f"{ours * 1000:.2f}"
        yield scene.name, peer.name, *times, f"{theirs / ours:.2f}×", at_least(theirs / ours, self.target), likeness

    def scene_file(self, folder: Path) -> Path:
        own = Path(__file__).parent / "scenes" / f"{self.scene}.yaml"
        if not own.exists():
            return flipbook.ROOT / "Scenes" / own.name
        if not (folder / "photo.png").exists():
            photo.save(folder / "photo.png")
        return Path(shutil.copy(own, folder))


RACES = [
    Race("cards", partial(SkiaPeer, skia_peer.cards), range(120), 6, 41),
    Race("bench-blur", partial(SkiaPeer, skia_peer.blur), range(120), 20, 36),
    Race("bench-photo", partial(SkiaPeer, skia_peer.turning_photo), range(120), 10, 60),
    # Skia places edges to a quarter of a pixel down the page, which shows in thin lines.
    Race("bench-glyphs", partial(SkiaPeer, skia_peer.glyphs), range(60), 2, 26),
    Race("bench-strokes", partial(SkiaPeer, skia_peer.strokes), range(60), 3, 31),
    # Without kerning, Skia's letters drift from ours along each line.
    Race("bench-text-scrolling", partial(SkiaPeer, skia_peer.scrolling_text), range(30), 2, 11),
    Race("bench-text-changing", partial(SkiaPeer, skia_peer.changing_text), range(30), 1, 11),
    Race("vanish", partial(SkiaPeer, vanish_peer.vanish), range(7, 54), 12, 36),
    Race("bench-noise", llvmpipe_peer.clouds, range(60), 2, 65),
    Race("bench-ripple", llvmpipe_peer.ripple, range(120), 2, 50),
]
