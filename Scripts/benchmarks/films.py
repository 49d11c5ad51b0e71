"""Whole renders to .mp4 beside x264 alone, and what a second render costs after an edit."""

import math
import re
import resource
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import flipbook
from judging import Judge, Row, at_least

HEADER: Row = ("scene", "x264, s", "flipbook, s", "speed", "target", "size", "PSNR against x264's, dB")
EDIT_HEADER: Row = ("second render", "first, s", "second, s", "target, s")
DECK = Path(__file__).parent / "scenes/bench-deck.yaml"
STOCK = ("-c:v", "libx264", "-preset", "medium", "-crf", "16", "-x264-params", "aq-mode=3")


def ffmpeg(*arguments: str | Path) -> tuple[float, str]:
    """CPU seconds, and what it printed."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command: list[str | Path] = ["ffmpeg", "-nostdin", "-y", *arguments]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, report


def decibels(video: Path, exact: Path) -> float:
    report = ffmpeg("-i", video, "-i", exact, "-an", "-lavfi", "psnr", "-f", "null", "-")[1]
    return float(re.findall(r"PSNR y:([\d.]+)", report)[0])


def beside_x264(judge: Judge, scene: Path) -> tuple[float, Row]:
    exact, stock, ours, silent = (judge.folder / f"{name}.mp4" for name in ("exact", "stock", "ours", "silent"))
    flipbook.run("render", scene, "-o", exact, "--ffmpeg", "-preset ultrafast -crf 0")
    reading, encoding, whole = judge.least(
        lambda: ffmpeg("-i", exact, "-an", "-f", "null", "-")[0],
        lambda: ffmpeg("-i", exact, "-an", *STOCK, stock)[0],
        lambda: flipbook.run("render", scene, "-o", ours).cpu,
    )
    ffmpeg("-i", ours, "-an", "-c", "copy", silent)
    speed, size = (encoding - reading) / whole, silent.stat().st_size / stock.stat().st_size
    gain = decibels(ours, exact) - decibels(stock, exact)
    target = at_least(speed, 6) if scene == DECK else ""
    times = f"{encoding - reading:.1f}", f"{whole:.1f}"
    return speed, (scene.name, *times, f"{speed:.2f}×", target, f"{size:.2f}×", f"{gain:+.1f}")


def rows(judge: Judge) -> Iterator[Row]:
    speeds = []
    for scene in sorted((flipbook.ROOT / "Scenes/Films").glob("*.yaml")):
        speed, row = beside_x264(judge, scene)
        speeds.append(speed)
        yield row
    mean = math.prod(speeds) ** (1 / len(speeds))
    yield "their geometric mean", "", "", f"{mean:.2f}×", at_least(mean, 3), "", ""
    yield beside_x264(judge, DECK)[1]


def edit_rows(judge: Judge) -> Iterator[Row]:
    """A film of 60 s in 15 slides, by the clock on the wall."""
    titles = ", ".join(f"Topic {letter}" for letter in "ABCDEFGHIJKLMNO")
    text = re.sub(r"in: \[.*\]", f"in: [{titles}]", DECK.read_text()).replace("duration: 6s", "duration: 4s")
    edits = [
        ("nothing changed", text, 0.05),
        ("one word changed", text.replace("Topic H", "Subject H"), 0.15),
        ("the first slide made longer", text.replace("duration: 4s", "duration: 5.3s if index == 0 else 4s"), 0.25),
    ]
    scene = judge.folder / "edited.yaml"
    for name, edited, share in edits:
        pairs = []
        for _ in range(judge.rounds):
            with tempfile.TemporaryDirectory() as cache:
                output = judge.folder / "edited.mp4"
                render = partial(flipbook.run, "render", scene, "-o", output, environment={"XDG_CACHE_HOME": cache})
                scene.write_text(text)
                cold = render().wall
                scene.write_text(edited)
                pairs.append((cold, render().wall))
        first, second = (min(times) for times in zip(*pairs, strict=True))
        target = share * first + 0.25
        yield name, f"{first:.2f}", f"{second:.2f}", f"{target:.2f}" + (", missed" if second > target else "")
