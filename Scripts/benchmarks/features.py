"""The larger features at a usual size and at ten times that, through the command line, the library and the preview."""

import json
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

import flipbook
from elements import FRAMES, library_seconds, preview_seconds
from growth import Scene, each
from judging import Judge, Row

HEADER: Row = ("feature", "usual size", "command, ms", "library, ms", "preview, ms")
EDITOR_HEADER: Row = ("scene", "lines", "an error, ms", "completion, ms")
FILMS = flipbook.ROOT / "Scenes/Films"
SCATTERED = {"position": ["100 + random(index) * 1600 + 100 * step", "100 + random(index + 0.5) * 880"]}
FITTED = {"camera": {"padding": 40}}


def arrows(count: int) -> Scene:
    nodes = each(count + 1, view={"text": "Node ${item}", "modifiers": [{"tag": "n${item}"}, SCATTERED]})
    links = each(count, view={"arrow": {"from": "n${item}", "to": "n${item + 1}", "bend": 0.2}})
    return {"zstack": [nodes, links], "modifiers": [{"camera": {"zoom": "1 + step"}}]}


def words(count: int) -> Scene:
    text = f"${{join([format(n * (1 + 6 * step) % {count}, 'd') for n in range({count})], ' ')}}"
    return {"text": text, "modifiers": [{"font": {"size": 40}}, {"contentTransition": "tokens"}]}


def particles(count: int) -> Scene:
    piece = {"color": "orange", "modifiers": [{"frame": {"width": 12, "height": 7}}]}
    return {"emitter": {"particle": piece, "count": count, "speed": 600, "spin": 360, "lifetime": 4}}


def code(count: int) -> Scene:
    lines = "\n".join(f"total = add(total, {n}${{' * 2' if step == 1 else ''}})" for n in range(count))
    return {"code": {"text": lines, "language": "python", "focus": [f"1 + step * {count // 2}"]}}


def equations(count: int) -> Scene:
    formula = r"${'x' if step == 1 else 'y'} = \frac{a + ${item}}{\sqrt{b}}"
    return each(count, view={"math": formula, "modifiers": [SCATTERED]})


def diagram(count: int) -> Scene:
    nodes = [{"id": f"n{n}", "if": f"{n} % 4 != 3 or step == 1"} for n in range(count)]
    edges = [[f"n{n // 3}", f"n{n}"] for n in range(1, count)]
    return {"diagram": {"direction": "right", "nodes": nodes, "edges": edges}, "modifiers": [FITTED]}


def markdown(count: int) -> Scene:
    text = "\n".join(f"- Point {n} is **bold**, and has `code`" for n in range(count))
    return {"markdown": {"text": text, "reveal": f"time * {count / 2}"}, "modifiers": ["fixedSize", FITTED]}


def table(count: int) -> Scene:
    rows = f"sort([{{id: n, share: random(n)}} for n in range({count})], 'share' if step == 1 else 'id')"
    return {"table": {"rows": rows, "key": "id"}, "modifiers": ["fixedSize", FITTED]}


def lines(count: int) -> Scene:
    mark = {"x": "floor(item / 4)", "y": "noise(item / 80 + item % 4 * 99) + step", "series": "format(item % 4, 'd')"}
    return {"chart": {"data": f"range({count})", "marks": [{"line": mark}], "progress": "time"}}


def race(count: int) -> Scene:
    mark = {"x": "random(item) * item", "y": "'Name ' + format(item % 40, 'd')", "over": "floor(item / 40)", "top": 10}
    return {"chart": {"data": f"range({count})", "marks": [{"bar": mark}], "progress": "time / 2"}}


def globe(count: int) -> Scene:
    route = {"data": f"range({count})", "from": "Kenya", "to": ["random(item) * 200 - 60", "random(item + 0.5) * 70"]}
    return {"map": {"projection": "globe", "center": ["time * 30", 20], "routes": [route], "progress": "time"}}


def voice(count: int) -> Scene:
    captions = {"captions": {"file": "Media/sunset.json", "preset": "pop"}}
    return {"vstack": [{"waveform": {"sound": "voice", "count": count}}, captions]}


def lottie(count: int) -> Scene:
    return each(count, view={"lottie": {"file": "Media/logo.json", "at": "item / 100"}, "modifiers": [SCATTERED]})


def svg(count: int) -> Scene:
    return each(count, view={"image": {"file": "logo.svg", "drawIn": "time / 2"}, "modifiers": [SCATTERED]})


FEATURES: list[tuple[str, int, Callable[[int], Scene]]] = [
    ("arrows under a camera", 10, arrows),
    ("words that carry over", 40, words),
    ("particles", 300, particles),
    ("lines of changing code", 20, code),
    ("changing equations", 3, equations),
    ("nodes of a growing diagram", 10, diagram),
    ("blocks of Markdown", 8, markdown),
    ("rows of a table that is sorted", 10, table),
    ("rows of a line chart", 1_000, lines),
    ("rows of a race", 800, race),
    ("routes on a turning globe", 10, globe),
    ("bands of a waveform, with captions", 32, voice),
    ("Lottie logos", 2, lottie),
    ("SVG logos that draw in", 2, svg),
]


def write(folder: Path, make: Callable[[int], Scene], count: int) -> Path:
    scene = {
        "canvas": {"width": flipbook.WIDTH, "height": flipbook.HEIGHT, "duration": len(FRAMES) / flipbook.FPS},
        "state": {"step": 0},
        "timeline": [{"at": 0.2, "set": {"step": 1}, "animation": {"easeInOut": 1.6}}],
        "audio": [{"file": "Media/sunset.opus", "name": "voice"}] if make is voice else [],
        "body": make(count),
    }
    path = folder / f"{make.__name__}-{count}.json"
    path.write_text(json.dumps(scene))
    return path


def rows(judge: Judge) -> Iterator[Row]:
    shutil.copytree(FILMS, judge.folder, dirs_exist_ok=True)
    shutil.copy(flipbook.ROOT / "Tests/DocsTests/Fixtures/logo.svg", judge.folder)
    interfaces: list[Callable[[Path], float]] = [
        partial(flipbook.render, frames=FRAMES),
        library_seconds,
        preview_seconds,
    ]
    for name, count, make in FEATURES:
        scenes = [write(judge.folder, make, size) for size in (count, 10 * count)]
        pairs = (judge.least(*(partial(measure, scene) for scene in scenes)) for measure in interfaces)
        yield name, f"{count:,}", *(" and ".join(f"{1000 * s / len(FRAMES):.1f}" for s in pair) for pair in pairs)


def exchange(server: "subprocess.Popen[bytes]", message: dict[str, Any], is_answer: Callable[[Any], bool]) -> float:
    """Wall seconds until the language server answers."""
    assert server.stdin and server.stdout
    body, start = json.dumps(message).encode(), time.perf_counter()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()
    while not is_answer(receive(server.stdout)):
        pass
    return time.perf_counter() - start


def receive(stream: IO[bytes]) -> Any:
    length = int(stream.readline().split()[1])
    stream.readline()
    return json.loads(stream.read(length))


def editor_row(path: Path, text: str) -> Row:
    """The slowest of ten keystrokes in the last `modifiers`, after the scene has been opened."""
    head, _, tail = text.rpartition("modifiers")
    document = {"uri": path.as_uri()}
    with subprocess.Popen([flipbook.BINARY, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def change(version: int, word: str) -> float:
            params = {
                "textDocument": {**document, "version": version},
                "contentChanges": [{"text": head + word + tail}],
            }
            message = {"method": "textDocument/didChange", "params": params}
            return exchange(server, message, lambda answer: answer.get("params", {}).get("version") == version)

        change(0, "modifiers")
        errors = [change(version, "modifiers" + "x" * version) for version in range(1, 11)]
        position = {"line": head.count("\n"), "character": len(head.rpartition("\n")[2])}
        ask = {"id": 1, "method": "textDocument/completion", "params": {"textDocument": document, "position": position}}
        completion = exchange(server, ask, lambda answer: "result" in answer)
    return path.name, f"{text.count(chr(10)):,}", f"{1000 * max(errors):.0f}", f"{1000 * completion:.0f}"


def editor_rows(_: Judge) -> Iterator[Row]:
    for name in ("explainer", "short", "data-story", "launch-film"):
        yield editor_row(FILMS / f"{name}.yaml", (FILMS / f"{name}.yaml").read_text())
    slide = """
    - duration: 2s
      view:
        text: Slide ${1 + 1}
        show: {at: 0.3s}
        modifiers: [{font: title}, {offset: {y: 9 * sin(time)}}, {transition: blurFade}]"""
    for count in (100, 1000):
        yield editor_row(FILMS / "deck.yaml", f"canvas: {{width: 960, height: 540}}\nbody:\n  sequence:{slide * count}")
