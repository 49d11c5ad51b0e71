"""Charts: a scatter beside Skia, the load of a long line, and a film beside matplotlib."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import flipbook
import numpy as np
import skia  # type: ignore[import-not-found, import-untyped, unused-ignore]
from flipbook import FPS, HEIGHT, WIDTH
from judging import Judge, Row, at_least
from numpy.typing import NDArray
from skia_peer import SkiaPeer

HEADER: Row = ("work", "flipbook", "beside", "ratio", "target")
POINTS, DIAMETER, SECONDS = 100_000, 4, 10
MATPLOTLIB = f"""
import sys
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation

table = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
figure, axes = plt.subplots(figsize=({WIDTH / 200}, {HEIGHT / 200}), dpi=200)
series = [table[table[:, 0] == number] for number in range(4)]
lines = [axes.plot(rows[:, 1], rows[:, 2])[0] for rows in series]
heads = [axes.plot([], [], "o", color=line.get_color())[0] for line in lines]
labels = [axes.text(0, 0, "", color=line.get_color()) for line in lines]
axes.grid(axis="y")

def draw(frame):
    for number, (rows, line, head, label) in enumerate(zip(series, lines, heads, labels)):
        shown = rows[: 1 + frame * len(rows) // {SECONDS * FPS}]
        line.set_data(shown[:, 1], shown[:, 2])
        head.set_data(shown[-1:, 1], shown[-1:, 2])
        label.set(position=shown[-1, 1:], text=f" Series {{number}}: {{shown[-1, 2]:.0f}}")
    return lines + heads + labels

FuncAnimation(figure, draw, frames={SECONDS * FPS}, blit=True).save(sys.argv[2], fps={FPS})
"""


def save(path: Path, names: str, columns: list[NDArray[Any]], chart: dict[str, object], **keys: object) -> Path:
    table = path.with_suffix(".csv")
    np.savetxt(table, np.column_stack(columns), fmt="%.7g", delimiter=",", header=names, comments="")
    canvas = {"width": WIDTH, "height": HEIGHT, "fps": FPS, "duration": SECONDS}
    body = {"chart": {"data": "rows", **chart}}
    path.write_text(json.dumps({"canvas": canvas, "params": {"rows": {"file": table.name}}, "body": body, **keys}))
    return path


def scatter_row(judge: Judge) -> Row:
    """Each point travels between two places. The axes are hidden, and the margin is the chart's own."""
    ends = np.random.default_rng(1).random((4, POINTS)).round(4)
    mark = {
        "x": "item.c if moved else item.a",
        "y": "item.d if moved else item.b",
        "size": DIAMETER,
        "style": "#0072b2",
    }
    axis = {"shown": False, "domain": [0, 1]}
    scene = save(
        judge.folder / "scatter.yaml", "a,b,c,d", list(ends), {"marks": [{"point": mark}], "xAxis": axis, "yAxis": axis},
        state={"moved": False}, timeline=[{"at": 0, "set": {"moved": True}, "animation": {"linear": SECONDS}}],
    )  # fmt: skip

    def draw(canvas: Any, seconds: float) -> None:
        x, y = ends[:2] + (ends[2:] - ends[:2]) * seconds / SECONDS
        places = zip(51 + x * (WIDTH - 102), HEIGHT - 51 - y * (HEIGHT - 122.4), strict=True)
        paint = skia.Paint(Color=0xFF0072B2, AntiAlias=True, StrokeWidth=DIAMETER, StrokeCap=skia.Paint.kRound_Cap)
        canvas.clear(0xFFFFFFFF)
        canvas.drawPoints(skia.Canvas.kPoints_PointMode, [skia.Point(*place) for place in places], paint)

    peer, frames, few = SkiaPeer(draw), range(1, 151), range(1, 6)
    ours, theirs = judge.least(
        lambda: flipbook.render(scene, frames) / len(frames), lambda: peer.render(few) / len(few)
    )
    judge.likeness("the scatter", flipbook.picture(scene, 75), peer.picture(75), floor=20)
    times = f"{1000 * ours:.1f} ms", f"Skia's drawPoints, {1000 * theirs:.0f} ms"
    return (f"a frame of {POINTS:,} moving points", *times, f"{theirs / ours:.1f}×", at_least(theirs / ours, 2))


def walk(count: int, seed: int) -> NDArray[np.float64]:
    return np.asarray(3000 + np.random.default_rng(seed).normal(0, 30, count).cumsum()).round(1)


def long_line_rows(judge: Judge) -> Iterator[Row]:
    marks = [{"line": {"x": "item.x", "y": "item.y"}}]
    for count in (100_000, 1_000_000):
        scene = save(judge.folder / "long.yaml", "x,y", [np.arange(count), walk(count, 1)], {"marks": marks})
        options = ("render", scene, "-o", scene.with_suffix(".png"), "--time", "0", "--stats")
        runs = [flipbook.run(*options) for _ in range(judge.rounds)]
        seconds, megabytes = min(run.wall for run in runs), min(run.peak_megabytes for run in runs)
        target = "2 s, 300 MB" + ("" if seconds < 2 and megabytes < 300 else ", missed")
        yield (f"a line of {count:,} rows to .png", f"{seconds:.2f} s, {megabytes:.0f} MB", "", "", target)


def film_row(judge: Judge) -> Row:
    columns = [np.arange(2000) // 500, np.arange(2000) % 500, np.concatenate([walk(500, seed) for seed in range(4)])]
    marks = [{"line": {"x": "item.x", "y": "item.y", "series": "Series ${item.n}"}}]
    scene = save(judge.folder / "lines.yaml", "n,x,y", columns, {"marks": marks, "progress": f"time / {SECONDS}"})
    film = scene.with_suffix(".mp4")

    def matplotlib_seconds() -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", MATPLOTLIB, scene.with_suffix(".csv"), film], check=True)
        return time.perf_counter() - start

    ours, theirs = judge.least(lambda: flipbook.run("render", scene, "-o", film).wall, matplotlib_seconds)
    times = f"{ours:.2f} s", f"matplotlib, {theirs:.1f} s"
    return ("four lines that draw in, to .mp4", *times, f"{theirs / ours:.1f}×", at_least(theirs / ours, 10))


def rows(judge: Judge) -> Iterator[Row]:
    yield scatter_row(judge)
    yield from long_line_rows(judge)
    yield film_row(judge)
