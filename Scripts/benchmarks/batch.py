"""A batch of name plates, against the same frames as the slides of one scene."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import flipbook
from judging import Judge, Row, at_most

HEADER: Row = ("rows of 3 s", "one scene, s", "batch, s", "ratio", "target", "ratio of CPU time")
PLATE = "import: plate.yaml\n"
ONE_ROW = """\
canvas: {width: 1920, height: 1080, duration: 3s}
params: {name: Name, role: Role}
body: {plate: {name: "${name}", role: "${role}"}}
"""
ALL_ROWS = """\
canvas: {width: 1920, height: 1080, duration: 3s * count(rows)}
params: {rows: {file: rows.csv}}
body:
  sequence:
    animation: none
    slides: [{forEach: {in: rows, duration: 3s, view: {plate: {name: "${item.name}", role: "${item.role}"}}}}]
"""


def row(judge: Judge, count: int, kind: str, whole: str, each: str) -> Row:
    folder, label = judge.folder, f"{count} to {kind}"
    table = "".join(f"Speaker {number},Head of Example {number}\n" for number in range(count))
    (folder / "rows.csv").write_text("name,role\n" + table)
    singles: list[flipbook.Run] = []
    batches: list[flipbook.Run] = []
    for _ in range(judge.rounds):
        singles.append(flipbook.run("render", folder / "all.yaml", "-o", whole))
        batches.append(flipbook.run("render", folder / "one.yaml", "--data", folder / "rows.csv", "-o", each))
    single, batch = (min(run.wall for run in runs) for runs in (singles, batches))
    cpu = min(run.cpu for run in batches) / min(run.cpu for run in singles)
    return (
        label,
        f"{single:.1f}",
        f"{batch:.1f}",
        f"{batch / single:.2f}×",
        at_most(batch / single, 1.05),
        f"{cpu:.2f}×",
    )


def rows(judge: Judge) -> Iterator[Row]:
    shutil.copy(Path(__file__).parent / "scenes/plate.yaml", judge.folder)
    (judge.folder / "one.yaml").write_text(PLATE + ONE_ROW)
    (judge.folder / "all.yaml").write_text(PLATE + ALL_ROWS)
    yield row(judge, 100, "null", "null", "null")
    # Each row costs the same, and the encoder would take minutes for 100.
    yield row(judge, 10, ".mp4", str(judge.folder / "all.mp4"), str(judge.folder / "rows/{name}.mp4"))
