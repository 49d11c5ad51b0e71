"""ffmpeg alone, with x264 at its default preset, given the frames that flipbook draws."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import flipbook
import numpy as np

RECORDER = """#!/bin/sh
case "$*" in *pipe:0*) ;; *) exec "$REAL_FFMPEG" "$@" ;; esac
printf '%s\\0' "$@" >"$RECORDING/arguments"
tee "$RECORDING/input" | "$REAL_FFMPEG" "$@"
"""


class RecordedEncode:
    def __init__(self, scene: Path, folder: Path) -> None:
        self.folder, self.ffmpeg = folder, shutil.which("ffmpeg") or "ffmpeg"
        folder.mkdir()
        (folder / "ffmpeg").write_text(RECORDER)
        (folder / "ffmpeg").chmod(0o755)
        environment = {"PATH": f"{folder}:{os.environ['PATH']}", "RECORDING": str(folder), "REAL_FFMPEG": self.ffmpeg}
        flipbook.run("render", scene, "-o", folder / "ours.mp4", "--ffmpeg", "-preset medium", environment=environment)
        self.arguments = (folder / "arguments").read_text().split("\0")[:-2]

    def run(self) -> float:
        """Wall seconds. The frames come from a file in the page cache."""
        with (self.folder / "input").open("rb") as frames:
            start = time.perf_counter()
            subprocess.run([self.ffmpeg, *self.arguments, self.folder / "theirs.mp4"], stdin=frames, check=True)
            return time.perf_counter() - start

    def rerun(self, clip: Path) -> float:
        """Wall seconds for the same encoders and settings, with `clip` in place of the frames and the sound."""
        last_input = max(place for place, word in enumerate(self.arguments) if word == "-i")
        command = [self.ffmpeg, "-v", "error", "-y", "-i", str(clip), *self.arguments[last_input + 2 :]]
        start = time.perf_counter()
        subprocess.run([*command, self.folder / "theirs.mp4"], stdin=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start


def frame_of(video: Path, frame: int) -> flipbook.Pixels:
    command = ["ffmpeg", "-v", "error", "-i", str(video), "-vf", f"trim=start_frame={frame},setpts=0", "-frames:v", "1"]
    raw = subprocess.run([*command, "-f", "rawvideo", "-pix_fmt", "rgba", "-"], capture_output=True, check=True).stdout
    return np.frombuffer(raw, np.uint8).reshape(flipbook.HEIGHT, flipbook.WIDTH, 4)
