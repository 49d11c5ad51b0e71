"""flipbook against itself: how its cost grows with the scene."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import flipbook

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


def rows(folder: Path, least: Callable[..., list[float]]) -> Iterator[tuple[str, str, str]]:
    """What was measured, the result, and the target."""

    def saved(name: str, scene: Scene) -> Path:
        path = folder / f"{name}.json"
        path.write_text(json.dumps(scene))
        return path

    def ratio(first: Callable[[], float], second: Callable[[], float]) -> str:
        small, large = least(first, second)
        return f"{large / small:.1f}× ({small * 1000:.0f} ms, {large * 1000:.0f} ms)"

    few, many = saved("few", many_views(1_000)), saved("many", many_views(10_000))
    yield (
        "10,000 views against 1,000, 30 frames",
        ratio(lambda: flipbook.render(few, range(30)), lambda: flipbook.render(many, range(30))),
        "at most 12×",
    )
    short, long = saved("short", long_timeline(1_000)), saved("long", long_timeline(10_000))
    yield (
        "10,000 timeline entries against 1,000, all frames",
        ratio(lambda: flipbook.render(short, range(3_000)), lambda: flipbook.render(long, range(30_000))),
        "at most 12×",
    )
    yield (
        "the last frame of 10,000 entries against the 30th, each alone",
        ratio(lambda: flipbook.render(long, range(30, 31)), lambda: flipbook.render(long, range(29_999, 30_000))),
        "about 1×",
    )
    flat, deep = saved("flat", nested_stacks(1)), saved("deep", nested_stacks(60))
    one, sixty = least(lambda: flipbook.measure("inspect", flat), lambda: flipbook.measure("inspect", deep))
    yield "checking and laying out stacks 60 deep, less start-up", f"{(sixty - one) * 1000:.0f} ms", "milliseconds"

    cards = folder / "cards.yaml"
    cards.write_text((flipbook.ROOT / "Scenes/cards.yaml").read_text().replace("duration: 4s", "duration: 120s"))
    brief, lengthy = (flipbook.peak_megabytes(cards, range(count)) for count in (360, 3_600))
    yield "peak memory, 12 s and 120 s of cards.yaml", f"{brief:.0f} MB, {lengthy:.0f} MB", "under 300 MB"
