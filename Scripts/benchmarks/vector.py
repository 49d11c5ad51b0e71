"""Lottie files beside rlottie, and a zoom into a detailed SVG beside Skia."""

import ctypes
import json
import os
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import flipbook
import numpy as np
import skia  # type: ignore[import-not-found, import-untyped, unused-ignore]
from flipbook import FPS, HEIGHT, ROOT, WIDTH
from judging import Judge, Row, at_least
from skia_peer import SkiaPeer

HEADER: Row = ("work", "flipbook", "beside", "ratio", "target")
SHAPES, SECONDS = 5000, 3


def rlottie_seconds(path: Path, frames: int, width: int, height: int) -> float:
    library = ctypes.CDLL("librlottie.so.0-1")
    library.lottie_animation_from_file.restype = ctypes.c_void_p
    pixels, size = (ctypes.c_uint32 * (width * height))(), ctypes.c_size_t
    start = time.process_time()
    animation = ctypes.c_void_p(library.lottie_animation_from_file(bytes(path)))
    for frame in range(frames if animation else 0):
        library.lottie_animation_render(animation, size(frame), pixels, size(width), size(height), size(4 * width))
    return time.process_time() - start if animation else 0


def apart(path: Path, *sizes: int) -> float:
    """In a process of its own, since some files crash it. That gives 0."""
    source, sink = os.pipe()
    if (child := os.fork()) == 0:
        os.write(sink, str(rlottie_seconds(path, *sizes)).encode())
        os._exit(0)
    os.close(sink)
    with os.fdopen(source) as answer:
        seconds = float(answer.read() or 0)
    os.waitpid(child, 0)
    return seconds


def lottie_rows(judge: Judge) -> Iterator[Row]:
    """`FLIPBOOK_LOTTIE` names a folder of files. Those that either side refuses are left out."""
    folder = os.environ.get("FLIPBOOK_LOTTIE")
    times, long = [], []
    for path in sorted(Path(folder).glob("*.json")) if folder else [ROOT / "Tests/DocsTests/Fixtures/tick.json"]:
        file, scene = json.loads(path.read_text()), judge.folder / "lottie.yaml"
        scale, frames = min(WIDTH / file["w"], HEIGHT / file["h"]), min(300, int(file["op"] - file["ip"]))
        width, height = round(file["w"] * scale), round(file["h"] * scale)
        if frames < 30:
            continue
        body = {"lottie": {"file": str(path), "resizable": True, "speed": FPS / file["fr"]}}
        canvas = {"width": width, "height": height, "fps": FPS, "duration": 10, "background": "clear"}
        scene.write_text(json.dumps({"canvas": canvas, "body": body}))
        try:
            ours = flipbook.render(scene, range(frames), "--root", "/")
        except RuntimeError:
            continue
        if theirs := apart(path, frames, width, height):
            times.append((1000 * ours / frames, 1000 * theirs / frames))
            if theirs >= 0.1:
                long.append(times[-1])
    for chosen, work in [(times, "Lottie files, geometric mean"), (long, "of them that take rlottie 0.1 s or more")]:
        if chosen:
            ours, theirs = (statistics.geometric_mean(side) for side in zip(*chosen, strict=True))
            cells = f"{ours:.2f} ms", f"rlottie, {theirs:.2f} ms", f"{theirs / ours:.1f}×", at_least(theirs / ours, 2)
            yield (f"a frame of {len(chosen)} {work}", *cells)


def zoom_row(judge: Judge) -> Row:
    random, path = np.random.default_rng(1), judge.folder / "detail.svg"

    def shape() -> str:
        curves = " ".join(f"{number:.1f}" for number in random.normal(0, 14, 18))
        paint = f'fill="#{random.integers(1 << 24):06x}" stroke="#223" stroke-width="0.6"'
        return f'<path d="M{random.uniform(0, WIDTH):.1f} {random.uniform(0, HEIGHT):.1f}c{curves}z" {paint}/>'

    shapes = "".join(shape() for _ in range(SHAPES))
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">{shapes}</svg>')
    canvas = {"width": WIDTH, "height": HEIGHT, "fps": FPS, "duration": SECONDS}
    scene = path.with_suffix(".yaml")
    scene.write_text(
        json.dumps({"canvas": canvas, "body": {"image": path.name, "modifiers": [{"scaleEffect": "pow(2, time)"}]}})
    )
    document = skia.SVGDOM.MakeFromStream(skia.Stream.MakeFromFile(str(path)))

    def draw(canvas: Any, seconds: float) -> None:
        canvas.clear(0xFFFFFFFF)
        canvas.translate(WIDTH / 2, HEIGHT / 2)
        canvas.scale(2**seconds, 2**seconds)
        canvas.translate(-WIDTH / 2, -HEIGHT / 2)
        document.render(canvas)

    peer, frames = SkiaPeer(draw), range(SECONDS * FPS)
    ours, theirs = judge.least(
        lambda: flipbook.render(scene, frames) / len(frames), lambda: peer.render(frames) / len(frames)
    )
    judge.likeness("the zoom", flipbook.picture(scene, 45), peer.picture(45), floor=20)
    cells = (
        f"{1000 * ours:.1f} ms",
        f"Skia, {1000 * theirs:.1f} ms",
        f"{theirs / ours:.1f}×",
        at_least(theirs / ours, 2),
    )
    return (f"a frame of a zoom to 8× into {SHAPES:,} filled and stroked paths", *cells)


def rows(judge: Judge) -> Iterator[Row]:
    yield zoom_row(judge)
    yield from lottie_rows(judge)
