"""Code and equations: the first load, a reload in the preview, the cost of a change, and a film beside Manim."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import flipbook
from flipbook import FPS, HEIGHT, ROOT, WIDTH
from judging import Judge, Row, at_least, at_most

HEADER: Row = ("work", "flipbook", "beside", "ratio", "target")
CANVAS = {"width": WIDTH, "height": HEIGHT, "fps": FPS, "background": "black", "colorScheme": "dark"}
STEPS = [
    r"ax^2 + bx + c = 0",
    r"x^2 + \frac{b}{a}x = -\frac{c}{a}",
    r"\left(x + \frac{b}{2a}\right)^2 = \frac{b^2 - 4ac}{4a^2}",
    r"x + \frac{b}{2a} = \pm\frac{\sqrt{b^2 - 4ac}}{2a}",
    r"x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}",
]
MANIM = f"""
from manim import *
class Steps(Scene):
    def construct(self):
        steps = [MathTex(step, font_size=96) for step in {STEPS!r}]
        self.play(Write(steps[0]), run_time=1)
        for old, new in zip(steps, steps[1:]):
            self.wait(1)
            self.play(TransformMatchingShapes(old, new), run_time=1)
        self.wait(1)
"""


def save(path: Path, seconds: int, **keys: object) -> Path:
    path.write_text(json.dumps({"canvas": {**CANVAS, "duration": seconds}, **keys}))
    return path


def stepping(values: list[str] | list[int], every: int = 1) -> dict[str, object]:
    """A state `step` that takes each value in turn, over a second."""
    changes = [{"at": every * n, "set": {"step": value}, "animation": {"linear": 1}} for n, value in enumerate(values)]
    return {"state": {"step": values[0]}, "timeline": changes[1:]}


def code_scenes(folder: Path) -> tuple[Path, Path]:
    """200 lines of Python with ten edits, each of which moves every line in view; and the first text scrolling."""
    lines = Path(argparse.__file__).read_text().splitlines()[1700:1900]
    for step in range(11):
        (folder / f"step{step}.py").write_text("\n".join(lines))
        lines[20 + step] = lines[20 + step].replace("self", "self.parser")
        lines.insert(1, f"import module{step}")
    font = {"font": {"size": 18}}
    top = {"frame": {"maxWidth": "infinity", "maxHeight": "infinity", "alignment": "topLeading"}}
    changing = {"code": {"file": "step${step}.py", "focus": []}, "modifiers": [font, top]}
    scrolled = {"code": {"file": "step0.py", "fit": False}, "modifiers": [font, {"offset": {"y": "2000 - 26 * time"}}]}
    return (
        save(folder / "code.yaml", 11, body=changing, **stepping(list(range(11)))),
        save(folder / "scrolling.yaml", 11, body=scrolled),
    )


def load_seconds(scene: Path) -> float:
    """A small frame of every second, so that each text is read and set."""
    return flipbook.run("render", scene, "-o", "null", "--fps", "1", "--scale", "0.1").wall


def reload_seconds(scene: Path, old: str, new: str) -> float:
    """From saving a change until the preview has sent the frame that shows it."""
    with flipbook.preview(scene) as get:
        frame = f"frame?frame={10 * FPS + 15}&width={WIDTH // 2}&height={HEIGHT // 2}"
        get(frame)
        # It lints in the background, and an author takes longer than that to type.
        time.sleep(4)
        edited = scene.with_name("step10.py") if scene.stem == "code" else scene
        text = edited.read_text()
        start = time.perf_counter()
        edited.write_text(text.replace(old, new, 1))
        for route in ("status", "scene", frame):
            get(route)
        seconds = time.perf_counter() - start
        edited.write_text(text)
    return seconds


def manim_seconds() -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "steps.py").write_text(MANIM)
        options = ["-r", f"{WIDTH},{HEIGHT}", "--fps", str(FPS), "--silent", "steps.py", "Steps"]
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "manim", *options], cwd=folder, capture_output=True, check=True)
        return time.perf_counter() - start


def rows(judge: Judge) -> Iterator[Row]:
    code, scrolling = code_scenes(judge.folder)
    formulas = (ROOT / "Tests/SceneTests/Goldens/formulas.txt").read_text().splitlines()[:50]
    slides = [{"duration": 1, "view": {"math": formula}} for formula in formulas]
    equations = save(judge.folder / "equations.yaml", 50, body={"sequence": slides})
    for name, scene, edit in [
        ("200 lines with ten edits", code, ("module9", "renamed")),
        ("50 equations", equations, ("n!", "m!")),
    ]:
        first, again = judge.least(partial(load_seconds, scene), partial(reload_seconds, scene, *edit))
        for work, seconds, limit in [("first load", first, 0.3), ("reload in the preview", again, 0.1)]:
            yield (
                f"{name}: {work}",
                f"{seconds:.3f} s",
                "",
                "",
                f"{limit} s" + ("" if seconds < limit else ", missed"),
            )

    frames = range(FPS, 11 * FPS)
    changed, scrolled = judge.least(lambda: flipbook.render(code, frames), lambda: flipbook.render(scrolling, frames))
    changing, moving = (f"{1000 * seconds / len(frames):.1f} ms" for seconds in (changed, scrolled))
    ratio = changed / scrolled
    yield ("a frame of changing code", changing, f"scrolling, {moving}", f"{ratio:.2f}×", at_most(ratio, 2))

    math = {"math": {"formula": "${step}", "progress": "time"}, "modifiers": [{"font": {"size": 130}}]}
    keys = stepping(STEPS, every=2)
    film = save(judge.folder / "steps.yaml", 10, body=math, **keys)
    ours, theirs = judge.least(lambda: flipbook.run("render", film, "-o", film.with_suffix(".mp4")).wall, manim_seconds)
    ratio = theirs / ours
    yield ("five equations to .mp4", f"{ours:.2f} s", f"Manim, {theirs:.1f} s", f"{ratio:.1f}×", at_least(ratio, 10))
