"""An hour of voice and music beside ffmpeg's own filters, and a scene with a hundred short sounds."""

import json
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import flipbook
from judging import Judge, Row, at_least

HEADER: Row = ("work", "flipbook", "beside", "ratio", "target")
SECONDS = 3600
# Noise in syllables and sentences, which has the peaks of speech; and a drum over a chord.
VOICE = "anoisesrc=c=pink:a=0.5:d=60:seed=1,volume='pow(sin(9*t),4)*lt(mod(t,7),5.5)':eval=frame"
MUSIC = "aevalsrc='0.4*sin(350*t)*exp(-12*mod(t,0.5))+0.1*sin(1380*t)|0.1*sin(1740*t)':d=60:s=44100"
DUCKED = "[0]aformat=f=flt:r=48000:cl=stereo,asplit[v][k];[1]aresample=48000[m];[m][k]sidechaincompress[d];[v][d]amix,"


def ffmpeg(*arguments: str | Path) -> str:
    return subprocess.run(["ffmpeg", "-y", "-nostats", *arguments], capture_output=True, text=True, check=True).stderr


def two_passes(voice: Path, music: Path) -> float:
    start = time.perf_counter()
    inputs = ("-i", voice, "-i", music, "-filter_complex")
    report = ffmpeg(*inputs, DUCKED + "loudnorm=I=-14:TP=-2:print_format=json", "-f", "null", "-")
    found = json.loads(report[report.rindex("{") : report.rindex("}") + 1])
    measured = ":".join(f"measured_{key}={found['input_' + key.lower()]}" for key in ("I", "TP", "LRA", "thresh"))
    ffmpeg(*inputs, DUCKED + f"loudnorm=I=-14:TP=-2:{measured}", "-ar", "48000", voice.with_name("theirs.wav"))
    return time.perf_counter() - start


def save(path: Path, audio: list[dict[str, object]], **canvas: object) -> Path:
    path.write_text(
        json.dumps({"canvas": {"width": 64, "height": 36, **canvas}, "audio": audio, "body": {"color": "red"}})
    )
    return path


def hour_row(judge: Judge) -> Row:
    """One round, since ffmpeg takes minutes."""
    voice, music = judge.folder / "voice.wav", judge.folder / "music.wav"
    for source, path in [(VOICE, voice), (MUSIC, music)]:
        ffmpeg("-f", "lavfi", "-i", source, judge.folder / "minute.wav")
        ffmpeg("-stream_loop", str(SECONDS // 60 - 1), "-i", judge.folder / "minute.wav", "-c", "copy", path)
    tracks: list[dict[str, object]] = [{"file": voice.name, "name": "voice"}, {"file": music.name, "duck": "voice"}]
    scene = save(judge.folder / "hour.yaml", tracks, loudness=-14)
    ours, theirs = flipbook.run("render", scene, "-o", scene.with_suffix(".wav"), "--stats"), two_passes(voice, music)
    times = f"{ours.wall:.0f} s, {ours.peak_megabytes:.0f} MB", f"sidechaincompress and loudnorm, {theirs:.0f} s"
    target = at_least(theirs / ours.wall, 2) + "; 200 MB" + ("" if ours.peak_megabytes < 200 else ", missed")
    return ("an hour, ducked and at -14 LUFS, to .wav", *times, f"{theirs / ours.wall:.1f}×", target)


def short_rows(judge: Judge) -> Iterator[Row]:
    for kind in ("wav", "mp3", "m4a"):
        names = [f"{number}.{kind}" for number in range(100)]
        outputs = [word for n, name in enumerate(names) for word in ("-t", str(0.3 + n / 200), judge.folder / name)]
        ffmpeg("-f", "lavfi", "-i", "sine=440:d=1", *outputs)
        scene = save(judge.folder / "short.yaml", [{"file": name, "at": place} for place, name in enumerate(names)])
        load = min(flipbook.run("render", scene, "-o", "null", "--time", "0").wall for _ in range(judge.rounds))
        yield (f"loading 100 short .{kind} files", f"{load:.2f} s", "", "", "1 s" + ("" if load < 1 else ", missed"))


def rows(judge: Judge) -> Iterator[Row]:
    yield from short_rows(judge)
    yield hour_row(judge)
