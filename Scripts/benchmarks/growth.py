"""Each kind of job at some size and at ten times that. Linear growth gives 10, and quadratic 100."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import flipbook
from judging import Judge, Row, at_most

HEADER: Row = ("what grows", "from", "time", "memory", "target")
Scene = dict[str, Any]
CANVAS = {"width": 320, "height": 180}
DOT = {"color": "teal", "modifiers": [{"frame": {"width": 3, "height": 3}}]}
# Sorting, and data that outgrows the processor's caches, cost a little more than in proportion.
TARGET = 15


def dot(*modifiers: Scene, **keys: Any) -> Scene:
    return {**DOT, "modifiers": [*DOT["modifiers"], *modifiers], **keys}


def each(count: int, **keys: Any) -> Scene:
    return {"forEach": {"in": f"range({count})", **keys}}


def scene(body: Scene | list[Scene], seconds: float = 0, **keys: Any) -> Scene:
    return {"canvas": {**CANVAS, "duration": seconds}, "body": body, **keys}


def changes(count: int, animation: Scene | str) -> Scene:
    """Ten a second, so that each interrupts the one before."""
    entry = each(count, at="item / 10", set={"x": "item * 37 % 100"}, animation=animation)
    return {"state": {"x": 0}, "timeline": [entry]}


def views(count: int, _: Path) -> Scene:
    return scene(each(count, view=dot({"offset": {"x": "item % 100 + x"}})), 1, **changes(1, "bouncy"))


def events(count: int, _: Path) -> Scene:
    return scene(dot({"offset": {"x": "x"}}), count / 10, **changes(count, {"easeOut": 0.5}))


def triggers(count: int, _: Path) -> Scene:
    hop = {"initial": 0, "trigger": "x", "keyframes": [{"linear": {"to": 9, "duration": 0.2}}]}
    return scene(each(count, view=dot({"offset": {"y": hop}})), 1, **changes(10, "default"))


def replacements(count: int, _: Path) -> Scene:
    hop = {"initial": 0, "trigger": "x", "keyframes": [{"linear": {"to": 9, "duration": 0.2}}]}
    return scene(
        [each(count, view=dot({"offset": {"y": hop}})), each(count, view=dot(id="x"))], 1, **changes(4, "default")
    )


def shows(count: int, _: Path) -> Scene:
    """One after another, so that few are there at once."""
    return scene(each(count, view=dot(show={"at": "item / 5", "until": "item / 5 + 0.2"})), count / 5)


def arrivals(count: int, _: Path) -> Scene:
    """All within two seconds, and they stay."""
    place = {"position": ["random(index) * 320", "random(index + 0.5) * 180"]}
    view = dot(place, show={"at": f"index * 2 / {count}", "animation": "smooth"})
    return scene({"zstack": [each(count, view=view)]}, 2)


def arrows(count: int, _: Path) -> Scene:
    """A chain whose nodes all move."""
    place = {"position": ["random(index) * 200 + x", "random(index + 0.5) * 180"]}
    arrow = {"arrow": {"from": "n${item}", "to": "n${item + 1}", "bend": 0.2, "lineWidth": 0.5}}
    nodes = each(count + 1, view=dot({"tag": "n${item}"}, place, {"offset": {"y": "time"}}))
    return scene([nodes, each(count, view=arrow)], 1, **changes(1, "bouncy"))


def feed(count: int, _: Path) -> Scene:
    row = {"text": "Message ${item}", "if": "item <= newest and item > newest - 6"}
    entry = each(count, at="item / 10", set={"newest": "item"}, animation={"linear": 0.1})
    body = {"vstack": [each(count, key="item", view=row)]}
    return scene(body, count / 10, state={"newest": 0}, timeline=[entry])


def roll(count: int, _: Path) -> Scene:
    modifiers = ["fixedSize", {"frame": {"height": 180, "alignment": "top"}}, {"offset": {"y": "time * -280"}}]
    return scene({"vstack": [each(count, view={"text": "Line ${item}"})], "modifiers": modifiers}, count / 10)


def slides(count: int, _: Path) -> Scene:
    deck = {"animation": {"linear": 0.05}, "slides": [each(count, duration=0.1, view=DOT)]}
    return scene({"sequence": deck}, count / 10)


def captions(count: int, folder: Path) -> Scene:
    def stamp(tenths: int) -> str:
        return f"00:{tenths // 600:02}:{tenths // 10 % 60:02},{tenths % 10}00"

    cues = (f"{n + 1}\n{stamp(n)} --> {stamp(n + 1)}\nCaption {n}\n\n" for n in range(count))
    (folder / f"{count}.srt").write_text("".join(cues))
    return scene({"captions": f"{count}.srt"}, count / 10)


def keyframes(count: int, _: Path) -> Scene:
    steps = [{"cubic": {"to": index * 37 % 100, "duration": 0.1}} for index in range(count)]
    return scene(dot({"offset": {"x": {"initial": 0, "keyframes": steps}}}), count / 10)


def text(words: int, _: Path) -> Scene:
    return scene(
        {
            "text": " ".join(f"word{index}" for index in range(words)),
            "modifiers": [{"fixedSize": {"horizontal": False}}],
        }
    )


def segments(count: int, _: Path) -> Scene:
    data = "M0 90" + "".join(f"L{index * 320 / count:.2f} {90 + index * 37 % 11}" for index in range(count))
    return scene({"path": {"data": data, "stroke": "teal"}})


def rows(count: int, folder: Path) -> Scene:
    (folder / f"{count}.csv").write_text("name,value\n" + "".join(f"r{n},{n * 37 % 101}\n" for n in range(count)))
    top = "${sum([row.value for row in sort(rows, 'value') if row.value > 50])}"
    return scene({"text": top}, params={"rows": {"file": f"{count}.csv"}})


def nesting(depth: int, _: Path) -> Scene:
    view: Scene = {"text": "The innermost view"}
    for level in range(depth):
        view = {"vstack" if level % 2 else "hstack": [{"color": "teal"}, view], "modifiers": [{"padding": 1}]}
    return scene(each(200, view=view))


def names(count: int, _: Path) -> Scene:
    """Params and state, each read by a component of its own."""
    parts = {f"c{n}": {"body": dot({"offset": {"x": f"p{n} + s{n}"}})} for n in range(count)}
    declared = {section: {f"{section[0]}{n}": n % 50 for n in range(count)} for section in ("params", "state")}
    return scene([{name: {}} for name in parts], 0, components=parts, **declared)


def shader(lines: int, folder: Path) -> Scene:
    steps = "".join(f"  x = x * 0.{n % 9 + 1} + fract(x + p.y * {n}.0);\n" for n in range(lines))
    source = f"[[stitchable]] half4 f(float2 p, half4 c) {{\n  float x = p.x;\n{steps}  return c * half(x);\n}}\n"
    (folder / f"{lines}.metal").write_text("#include <metal_stdlib>\nusing namespace metal;\n" + source)
    return scene(dot({"colorEffect": f"{lines}.metal"}))


def frames(count: int, _: Path) -> Scene:
    return scene(dot({"offset": {"x": "time * 40 % 100"}}), count / flipbook.FPS)


@dataclass(frozen=True)
class Job:
    name: str
    size: int
    make: Callable[[int, Path], Scene]


JOBS = [
    Job("views, all in motion", 300, views),
    Job("views with keyframes that a change starts", 200, triggers),
    Job("views that a change replaces", 50, replacements),
    Job("timeline entries", 1_000, events),
    Job("views with `show`, one after another", 200, shows),
    Job("views that arrive one by one", 200, arrivals),
    Job("arrows between moving views", 100, arrows),
    Job("rows of a keyed feed", 200, feed),
    Job("lines in a roll of credits", 150, roll),
    Job("slides", 500, slides),
    Job("captions", 300, captions),
    Job("keyframes", 1_000, keyframes),
    Job("words in a text", 5_000, text),
    Job("segments of a path", 7_000, segments),
    Job("rows of a table", 10_000, rows),
    Job("levels of stacks", 6, nesting),
    Job("components, params and state", 500, names),
    Job("lines of a shader", 500, shader),
    Job("frames", 3_000, frames),
]


def cost(judge: Judge, name: str, content: Scene) -> tuple[float, float]:
    """The least CPU seconds and peak megabytes of a render on one thread."""
    path = judge.folder / f"{name}.json"
    path.write_text(json.dumps(content))
    runs = [flipbook.run("render", path, "-o", "null", "--jobs", "1", "--stats") for _ in range(judge.rounds)]
    return min(run.cpu for run in runs), min(run.peak_megabytes for run in runs)


def growth_rows(judge: Judge) -> Iterator[Row]:
    start_up, _ = cost(judge, "empty", scene(DOT))
    for job in JOBS:
        (brief, small), (long, large) = (
            cost(judge, job.make.__name__, job.make(size, judge.folder)) for size in (job.size, 10 * job.size)
        )
        ratio = (long - start_up) / (brief - start_up)
        time = f"{ratio:.1f}× ({brief * 1000:.0f} ms, {long * 1000:.0f} ms)"
        memory = f"{large / small:.1f}× ({small:.0f} MB, {large:.0f} MB)"
        yield job.name, f"{job.size:,}", time, memory, at_most(max(ratio, large / small), TARGET)
