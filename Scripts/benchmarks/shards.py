"""What a shard costs besides its frames.

Scripts/with-slurm .tools/bin/python Scripts/benchmarks/shards.py [ROUNDS]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import flipbook

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 3
FILM = (flipbook.ROOT / "Scenes/launch.yaml", "--scale", "4", "--backend", "cpu")
SAMPLED = 150
SOUND_SECONDS = 120
SOUND = (
    f"canvas: {{width: 16, height: 16, fps: 1, duration: {SOUND_SECONDS}s}}\naudio: noise.wav\nbody: {{color: teal}}\n"
)


def least(*arguments: str | Path) -> float:
    return min(flipbook.run(*arguments).wall for _ in range(ROUNDS))


def merge_per_gigabyte(folder: Path, idle: float) -> float:
    """Lossless key frames make large shards quickly."""
    output = folder / "large.mp4"
    for shard in ("1/2", "2/2"):
        options = ("--frames", f"0..{SAMPLED - 1}", "--ffmpeg", "-qp 0 -preset ultrafast -g 1", "--shard", shard)
        flipbook.run("render", *FILM, "-o", output, *options)
    return (least("merge", output) - idle) / (output.stat().st_size / 1e9)


def sound_per_hour(folder: Path, idle: float) -> float:
    noise = f"anoisesrc=color=pink:amplitude=0.3:seed=1:duration={SOUND_SECONDS}"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", noise, folder / "noise.wav"], check=True)
    (folder / "sound.yaml").write_text(SOUND)
    flipbook.run("render", folder / "sound.yaml", "-o", folder / "sound.mp4", "--shard", "1/1")
    return (least("merge", folder / "sound.mp4") - idle) * 3600 / SOUND_SECONDS


def table(header: tuple[str, str], rows: list[tuple[str, str]]) -> None:
    for row in [header, ("---", "---"), *rows]:
        print("| " + " | ".join(row) + " |")
    print()


def main(folder: Path) -> None:
    one = (*FILM, "--frames", "0", "-o", folder / "one.mp4")
    start = least("render", *FILM, "--frames", "0", "-o", "null")
    shard = least("render", *one, "--shard", "1/1")
    idle = least("merge", folder / "one.mp4")
    plan = least("farm", *one, "--shards", "1", "--dry-run")
    slurm = least("farm", *one, "--shards", "1", "--partition", "render") - plan - shard - idle

    many = ("--fps", "300", "--frames", "0..2999", "-o", folder / "many.mp4", "--shards", "1", "--dry-run")
    check = (least("farm", *FILM, *many) - plan) / 3000
    sample = flipbook.run("render", *FILM, "--frames", f"0..{SAMPLED - 1}", "-o", folder / "a.mp4", "--shard", "1/1")
    frame = sample.cpu / SAMPLED
    joining, sound = merge_per_gigabyte(folder, idle), sound_per_hour(folder, idle)

    table(
        ("measured", "seconds"),
        [
            ("a shard's start-up, to its first frame", f"{start:.2f}"),
            ("its encoder's start and flush, and its manifest", f"{shard - start:.2f}"),
            ("Slurm's delay, for the array and the merge together", f"{slurm:.1f}"),
            ("the farm's check, for 1,000 frames", f"{check * 1000:.2f}"),
            ("the merge's start-up", f"{idle:.2f}"),
            ("the merge, for a gigabyte", f"{joining:.1f}"),
            ("the merge, for an hour of sound", f"{sound:.0f}"),
            ("a frame, drawn and encoded, on one core", f"{frame:.2f}"),
        ],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
