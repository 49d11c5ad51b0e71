"""Whole runs of `blur-fade.yaml` and of a clip to files, on all cores, by the clock on the wall."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import chromium_peer
import films
import flipbook
import numpy as np
import photo
import skia  # type: ignore[import-not-found, import-untyped, unused-ignore]
from ffmpeg_peer import RecordedEncode, frame_of
from flipbook import Pixels
from judging import Judge, Row, at_least, at_most

HEADER: Row = ("work", "peer", "peer, ms", "flipbook, ms", "ratio", "target", "PSNR, dB")
SCENE = flipbook.ROOT / "Scenes/blur-fade.yaml"
FRAMES, BLURRED_FRAME = range(90), 15


def decoded(path: Path) -> Pixels:
    return np.array(skia.Image.open(str(path)).toarray(colorType=skia.kRGBA_8888_ColorType), np.uint8)


def beside_chromium(judge: Judge, work: str, frames: range, compared: int, target: float, least_decibels: float) -> Row:
    mine, other = judge.folder / "ours", judge.folder / "theirs"

    def render() -> float:
        shutil.rmtree(mine, ignore_errors=True)
        return flipbook.run("render", SCENE, "-o", mine, "--frames", f"{frames[0]}..{frames[-1]}").wall

    ours, theirs = judge.least(render, lambda: chromium_peer.screenshots(frames, other))
    first, second = (decoded(folder / f"frame_{compared:05}.png") for folder in (mine, other))
    likeness = judge.likeness(work, first, second, least_decibels)
    times = f"{theirs * 1000:.0f}", f"{ours * 1000:.0f}"
    return work, "Chromium", *times, f"{theirs / ours:.1f}× as fast", at_least(theirs / ours, target), likeness


def png_rows(judge: Judge) -> Iterator[Row]:
    yield beside_chromium(judge, "90 PNG files", FRAMES, BLURRED_FRAME, 15, 48)
    yield beside_chromium(judge, "start to the first PNG", range(1), 0, 8, 32)


def mp4_rows(judge: Judge) -> Iterator[Row]:
    encode = RecordedEncode(SCENE, judge.folder / "encode")
    ours, theirs = judge.least(lambda: flipbook.run("render", SCENE, "-o", judge.folder / "out.mp4").wall, encode.run)
    first, second = (frame_of(path, BLURRED_FRAME) for path in (judge.folder / "out.mp4", encode.folder / "theirs.mp4"))
    times = f"{theirs * 1000:.0f}", f"{ours * 1000:.0f}"
    verdict = f"{theirs / ours:.1f}× as fast", at_least(theirs / ours, 2), judge.likeness("an .mp4", first, second, 40)
    yield "an .mp4", "ffmpeg alone", *times, *verdict


def clip_rows(judge: Judge) -> Iterator[Row]:
    folder = judge.folder / "clip"
    folder.mkdir()
    photo.save_clip(folder / "clip.mp4", seconds=3)
    (folder / "clip.srt").write_text("1\n00:00:00,000 --> 00:00:03,000\nEvery frame, exactly where it belongs\n")
    scene = Path(shutil.copy(Path(__file__).parent / "scenes/bench-clip.yaml", folder))
    encode = RecordedEncode(scene, folder / "encode")
    ours, theirs = judge.least(
        lambda: flipbook.run("render", scene, "-o", folder / "out.mp4").wall, lambda: encode.rerun(folder / "clip.mp4")
    )
    work = "a clip with a caption, to .mp4"
    # The caption is in the bottom quarter.
    first, second = (frame_of(path, 45)[:800] for path in (folder / "out.mp4", encode.folder / "theirs.mp4"))
    times = f"{theirs * 1000:.0f}", f"{ours * 1000:.0f}"
    verdict = f"{theirs / ours:.1f}× as fast", at_least(theirs / ours, 2), judge.likeness(work, first, second, 31)
    yield work, "ffmpeg re-encoding the clip", *times, *verdict


def large_clip_rows(judge: Judge) -> Iterator[Row]:
    """In CPU time, since ffmpeg decodes on all cores."""
    small, large, scene = (judge.folder / name for name in ("small.mp4", "large.mp4", "large.yaml"))
    photo.save_clip(small, seconds=3)
    films.ffmpeg("-i", small, "-an", "-vf", "scale=3840:2160", "-preset", "veryfast", large)
    scene.write_text("canvas: {width: 1920, height: 1080}\nbody: {video: {file: large.mp4, resizable: true}}\n")
    ours, theirs = judge.least(
        lambda: flipbook.run("render", scene, "-o", "null").cpu,
        lambda: films.ffmpeg("-i", large, "-vf", "scale=1920:1080", "-f", "null", "-")[0],
    )
    work = "a 4K clip on a 1080p canvas, to null"
    likeness = judge.likeness(work, flipbook.picture(scene, 45), frame_of(small, 45), 28)
    times = f"{theirs * 1000:.0f}", f"{ours * 1000:.0f}"
    yield (
        work,
        "ffmpeg decoding and scaling",
        *times,
        f"{ours / theirs:.2f}× as long",
        at_most(ours / theirs, 1.15),
        likeness,
    )
