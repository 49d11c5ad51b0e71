"""A made-up photo: detail at every scale, and wide enough to cover a frame at any angle."""

import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import skia  # type: ignore[import-not-found, import-untyped, unused-ignore]
from flipbook import Pixels

SIDE = 2208


@cache
def pixels() -> Pixels:
    """Noise whose strength falls with its frequency, as in pictures of nature."""
    random = np.random.default_rng(1)
    frequency = np.hypot(np.fft.fftfreq(SIDE)[:, None], np.fft.rfftfreq(SIDE)) + 1 / SIDE
    result = np.full((SIDE, SIDE, 4), 255, np.uint8)
    for channel in range(3):
        field = np.fft.irfft2(np.exp(2j * np.pi * random.random(frequency.shape)) / frequency**1.25)
        result[..., channel] = np.clip(128 + 50 * (field - field.mean()) / field.std(), 0, 255)
    return result


@cache
def image() -> skia.Image:
    return skia.Image.fromarray(pixels(), skia.kRGBA_8888_ColorType, skia.kOpaque_AlphaType)


def save(path: Path) -> None:
    image().save(str(path), skia.kPNG)


def save_clip(path: Path, seconds: float) -> None:
    """A pan across it at 1080p, with a camera's grain and a tone."""
    save(path.with_suffix(".png"))
    filters = "scale=out_color_matrix=bt709,format=yuv420p,loop=-1:1,crop=1920:1080:2*n:4*n,noise=c0s=3:c0f=t"
    inputs = ["-framerate", "30", "-i", str(path.with_suffix(".png")), "-f", "lavfi", "-i", "sine=r=48000"]
    output = ["-vf", filters, "-t", str(seconds), "-ac", "2", "-colorspace", "bt709", "-crf", "20", str(path)]
    subprocess.run(["ffmpeg", "-v", "error", *inputs, *output], stdin=subprocess.DEVNULL, check=True)
