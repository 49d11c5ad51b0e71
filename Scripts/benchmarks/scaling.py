"""flipbook against itself: how its cost grows with the job."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import flipbook
from flipbook import FPS
from judging import Judge, Row, at_least, at_most

HEADER: Row = ("work", "result", "target")
CARDS = flipbook.ROOT / "Scenes/cards.yaml"
Scene = dict[str, Any]
CANVAS = {"width": 640, "height": 360}


def many_views(count: int) -> Scene:
    """Every cell is written out, and all of them change size."""
    cells = [
        {"color": "teal", "modifiers": [{"frame": {"width": f"{1 + index % 3} + grown", "height": 2}}]}
        for index in range(count)
    ]
    rows = [{"hstack": {"spacing": 1, "children": cells[start : start + 100]}} for start in range(0, count, 100)]
    return {
        "canvas": {**CANVAS, "duration": 1},
        "state": {"grown": 0},
        "body": {"vstack": {"spacing": 1, "children": rows}},
        "timeline": [{"at": 0, "set": {"grown": 2}, "animation": "bouncy"}],
    }


def particles() -> tuple[Scene, Scene]:
    """10,000 turning squares of two points, that vanish or come from an emitter, over about the same area."""
    canvas = {**CANVAS, "scale": 3, "duration": 3}
    vanish = {"progress": "0.4 + time / 30", "particleSize": 2, "stagger": 0, "endScale": 1}
    square = {"color": "teal", "modifiers": [{"frame": {"width": 200, "height": 200}}, {"vanishEffect": vanish}]}
    speck = {"color": "teal", "modifiers": [{"frame": {"width": 2, "height": 2}}]}
    burst = {"count": 10_000, "area": [0.31, 0.55], "speed": 20, "spin": 260, "variation": 0, "lifetime": 9}
    return {"canvas": canvas, "body": square}, {"canvas": canvas, "body": {"emitter": {"particle": speck, **burst}}}


def long_timeline(count: int) -> Scene:
    """Ten changes a second, each interrupting the spring before it, so there is never a quiet moment."""
    return {
        "canvas": {**CANVAS, "duration": count / 10},
        "state": {"x": 0},
        "body": {"circle": "teal", "modifiers": [{"frame": {"width": 40, "height": 40}}, {"offset": {"x": "x"}}]},
        "timeline": [
            {"at": index / 10, "set": {"x": index * 37 % 200}, "animation": "bouncy"} for index in range(count)
        ],
    }


def nested_stacks(depth: int) -> Scene:
    view: Scene = {"text": "The innermost view"}
    for level in range(depth):
        view = {"vstack" if level % 2 else "hstack": [{"color": "teal"}, view, {"text": f"Level {level}"}]}
    return {"canvas": {"width": 3840, "height": 2160}, "body": view}


def growth(judge: Judge, work: str, first: Callable[[], float], second: Callable[[], float], limit: float) -> Row:
    small, large = judge.least(first, second)
    return work, f"{large / small:.2f}× ({small * 1000:.0f} ms, {large * 1000:.0f} ms)", at_most(large / small, limit)


def long_cards(judge: Judge) -> Path:
    """The cards start again every few seconds, since after some minutes they would have left the canvas."""
    path = judge.folder / "long-cards.yaml"
    path.write_text(CARDS.read_text().replace("duration: 4s", "duration: 600s").replace("time * 11", "time % 9 * 11"))
    return path


def machine_rows(judge: Judge) -> Iterator[Row]:
    for work, scene, frames in ("cards.yaml", CARDS, 120), ("30 s of it", long_cards(judge), 900):
        alone, shared = (partial(wall_seconds, scene, frames, jobs) for jobs in (1, 2))
        one, two, pair = judge.least(alone, shared, partial(side_by_side, alone))
        result = f"{one / two:.2f}× ({one * 1000:.0f} ms, {two * 1000:.0f} ms); two processes get {2 * one / pair:.2f}×"
        yield f"{work}, two cores against one, wall time", result, at_least(one / two, 1.8)
    sizes = (partial(flipbook.render, CARDS, range(120), "--scale", scale) for scale in "12")
    yield growth(judge, "cards.yaml, 4K against 1080p", next(sizes), next(sizes), 4.4)


def side_by_side(run: Callable[[], float]) -> float:
    """Two runs that share nothing show what the machine's second core is worth."""
    with ThreadPoolExecutor(2) as pool:
        return max(future.result() for future in [pool.submit(run), pool.submit(run)])


def wall_seconds(scene: Path, frames: int, jobs: int) -> float:
    return flipbook.run("render", scene, "-o", "null", "--frames", f"0..{frames - 1}", "--jobs", str(jobs)).wall


def memory_rows(judge: Judge) -> Iterator[Row]:
    cards = long_cards(judge)
    brief, lengthy = (flipbook.peak_megabytes(cards, range(minutes * 60 * FPS)) for minutes in (1, 10))
    target = at_most(lengthy / brief, 1.1) + "; under 300 MB" + ("" if lengthy < 300 else ", missed")
    result = f"{lengthy / brief:.2f}× ({brief:.0f} MB, {lengthy:.0f} MB)"
    yield "peak memory, 10 minutes of cards.yaml against 1", result, target


def scene_rows(judge: Judge) -> Iterator[Row]:
    def saved(name: str, scene: Scene) -> Path:
        path = judge.folder / f"{name}.json"
        path.write_text(json.dumps(scene))
        return path

    def rendering(scene: Path, frames: range) -> Callable[[], float]:
        return partial(flipbook.render, scene, frames)

    few, many = saved("few", many_views(1_000)), saved("many", many_views(10_000))
    work = "10,000 views against 1,000, 30 frames"
    yield growth(judge, work, rendering(few, range(30)), rendering(many, range(30)), 12)
    short, long = saved("short", long_timeline(1_000)), saved("long", long_timeline(10_000))
    work = "10,000 timeline entries against 1,000, all frames"
    yield growth(judge, work, rendering(short, range(3_000)), rendering(long, range(30_000)), 12)
    work = "the last frame of 10,000 entries against the 30th, each alone"
    yield growth(judge, work, rendering(long, range(30, 31)), rendering(long, range(29_999, 30_000)), 1.2)
    vanishing, emitted = map(saved, ("vanishing", "emitted"), particles())
    work = "10,000 particles of an emitter against as many of `vanish`"
    yield growth(judge, work, rendering(vanishing, range(90)), rendering(emitted, range(90)), 1)
    flat, deep = saved("flat", nested_stacks(1)), saved("deep", nested_stacks(60))
    one, sixty = judge.least(lambda: flipbook.run("inspect", flat).cpu, lambda: flipbook.run("inspect", deep).cpu)
    yield "checking and laying out stacks 60 deep, less start-up", f"{(sixty - one) * 1000:.0f} ms", "milliseconds"
