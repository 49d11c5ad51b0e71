"""A made-up photo: detail at every scale, and wide enough to cover a frame at any angle."""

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
