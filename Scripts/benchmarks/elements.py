"""Small scenes of one element each, through the command line, the preview and the library, beside Skia."""

import os
import resource
import subprocess
from collections.abc import Iterator
from pathlib import Path

import flipbook
from element_scenes import SCENES, ElementScene
from flipbook import HEIGHT, WIDTH
from judging import Judge, Row, at_least
from skia_peer import SkiaPeer

HEADER: Row = (
    "scene",
    "Skia, ms",
    "command, ms",
    "library, ms",
    "preview, ms",
    "command's speed",
    "target",
    "PSNR, dB",
)
FRAMES = range(60)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def library_seconds(scene: Path) -> float:
    before = children_seconds()
    subprocess.run([Path(flipbook.BINARY).with_name("draw-frames"), scene], check=True)
    return children_seconds() - before


def preview_seconds(scene: Path) -> float:
    """It also encodes each frame as a PNG, and lints the scene once."""
    before = children_seconds()
    with flipbook.preview(scene) as get:
        for frame in FRAMES:
            get(f"frame?frame={frame}&width={WIDTH}&height={HEIGHT}")
    return children_seconds() - before


def row(judge: Judge, scene: ElementScene) -> Row:
    file = judge.folder / f"{scene.name}.yaml"
    file.write_text(
        f'canvas: {{width: {WIDTH}, height: {HEIGHT}, duration: 2s, background: "#202840"}}\nbody: {scene.body}\n'
    )
    peer, sampled = SkiaPeer(scene.draw), FRAMES[::12]
    likeness = judge.likeness(scene.name, flipbook.picture(file, 20), peer.picture(20), scene.least_decibels)
    theirs, *ours = judge.least(
        lambda: peer.render(sampled) / len(sampled),
        lambda: flipbook.render(file, FRAMES) / len(FRAMES),
        lambda: library_seconds(file) / len(FRAMES),
        lambda: preview_seconds(file) / len(FRAMES),
    )
    times = (f"{seconds * 1000:.1f}" for seconds in (theirs, *ours))
    return scene.name, *times, f"{theirs / ours[0]:.1f}×", at_least(theirs / ours[0], scene.target), likeness


def rows(judge: Judge) -> Iterator[Row]:
    """`ELEMENTS` in the environment may name the scenes that are wanted."""
    wanted = os.environ.get("ELEMENTS", "").split()
    return (row(judge, scene) for scene in SCENES if scene.name in wanted or not wanted)
