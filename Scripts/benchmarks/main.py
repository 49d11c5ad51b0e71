"""Times flipbook beside its peers at 1080p, and against itself on larger jobs."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import batch
import charts
import delivery
import drawing
import elements
import explainers
import features
import films
import growth
import scaling
import sound
import vector
from judging import Judge, Row

Benchmarks = dict[str, Callable[[Judge], Iterator[Row]]]

TABLES: list[tuple[Row, Benchmarks]] = [
    (drawing.HEADER, {race.scene: race.rows for race in drawing.RACES}),
    (elements.HEADER, {"elements": elements.rows}),
    (delivery.HEADER, {"png": delivery.png_rows, "mp4": delivery.mp4_rows, "clip": delivery.clip_rows}),
    (delivery.HEADER, {"large-clip": delivery.large_clip_rows}),
    (films.HEADER, {"films": films.rows}),
    (films.EDIT_HEADER, {"edits": films.edit_rows}),
    (explainers.HEADER, {"explainers": explainers.rows}),
    (charts.HEADER, {"charts": charts.rows}),
    (sound.HEADER, {"sound": sound.rows}),
    (vector.HEADER, {"vector": vector.rows}),
    (features.HEADER, {"features": features.rows}),
    (features.EDITOR_HEADER, {"editor": features.editor_rows}),
    (batch.HEADER, {"batch": batch.rows}),
    (scaling.HEADER, {"machine": scaling.machine_rows, "memory": scaling.memory_rows, "scenes": scaling.scene_rows}),
    (growth.HEADER, {"growth": growth.growth_rows}),
]


def print_row(row: Row) -> None:
    print("| " + " | ".join(row) + " |", flush=True)


def main() -> int:
    names = [name for _, benchmarks in TABLES for name in benchmarks]
    parser = argparse.ArgumentParser(prog="Scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="any of " + ", ".join(names) + "; all by default")
    parser.add_argument("--rounds", type=int, default=3, help="how often each is timed; the best counts")
    options = parser.parse_args()
    if unknown := set(options.names) - set(names):
        parser.error(f"there is no benchmark {min(unknown)}")

    with tempfile.TemporaryDirectory() as folder:
        judge = Judge(options.rounds, Path(folder))
        for header, benchmarks in TABLES:
            if chosen := [rows for name, rows in benchmarks.items() if name in (options.names or names)]:
                print_row(header)
                print("|---" * len(header) + "|")
                for rows in chosen:
                    for row in rows(judge):
                        print_row(row)
                print()
    for work in judge.differing:
        print(f"bench: the peer made something else for {work}, so its ratio means nothing", file=sys.stderr)
    return 1 if judge.differing else 0


if __name__ == "__main__":
    sys.exit(main())
