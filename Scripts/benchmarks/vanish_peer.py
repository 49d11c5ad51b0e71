"""The particles of `vanish.yaml`, drawn by Skia's `drawAtlas`.

Where each particle lies and the card's picture are worked out beforehand, so Skia is timed on drawing the cells alone.
"""

from functools import cache
from typing import Any

import flipbook
import numpy as np
import skia  # type: ignore[import-not-found, import-untyped, unused-ignore]
from flipbook import HEIGHT, WIDTH
from numpy.typing import NDArray

SCALE, COLUMNS, ROWS = 3, 300, 200
BACKGROUND = 0xFF101018
DIRECTION, SPREAD, ROTATION = np.radians([-35, 55, 260])
TRAVEL, VARIATION, STAGGER, GRAVITY, TURBULENCE, END_SCALE, SEED = 105, 0.35, 0.38, 18, 28, 0.18, 42


@cache
def card() -> Any:
    """Cut out of the scene's first frame, so that both sides have the same text and gradient."""
    width, height = COLUMNS * SCALE, ROWS * SCALE
    left, top = (WIDTH - width) // 2, (HEIGHT - height) // 2
    whole = flipbook.picture(flipbook.ROOT / "Scenes/vanish.yaml", 0)
    image = skia.Image.fromarray(whole[top : top + height, left : left + width].copy(), skia.kRGBA_8888_ColorType)
    surface, paint = skia.Surface(width, height), skia.Paint(Shader=image.makeShader(), AntiAlias=True)
    surface.getCanvas().drawRoundRect(skia.Rect(width, height), 24 * SCALE, 24 * SCALE, paint)
    return surface.makeImageSnapshot()


@cache
def cells() -> list[Any]:
    return [skia.Rect.MakeXYWH(x * SCALE, y * SCALE, SCALE, SCALE) for y in range(ROWS) for x in range(COLUMNS)]


@cache
def chances() -> NDArray[np.float64]:
    """Numbers in 0...1, six for each cell, by the hash of `ParticleMotion.swift`."""
    key = SEED
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        key = (key ^ key >> shift) * factor % 2**64
    bits = np.arange(COLUMNS * ROWS * 3, dtype=np.uint32) + np.uint32(key % 2**32)
    for shift, factor in (16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1):
        bits = (bits ^ bits >> np.uint32(shift)) * np.uint32(factor)
    halves = np.stack([bits & 0xFFFF, bits >> 16], axis=1).reshape(-1, 6)
    return (halves.T.astype(np.float64) + 0.5) / 65536


def vanish(canvas: Any, seconds: float) -> None:
    progress = np.interp(seconds, [0.2, 1.8, 2, 3.6], [0, 1, 1, 0])
    row, column = np.divmod(np.arange(COLUMNS * ROWS), COLUMNS)
    heading, distance, sway, spin = chances()[1:5] * 2 - 1
    wave = 0.5 + ((column + 0.5) / COLUMNS - 0.5) / np.sqrt(2)
    delay = STAGGER * (0.76 * wave + 0.24 * chances()[0])
    time = np.clip((progress - delay) / (1 - delay), 0, 1)
    eased = time * time * (3 - 2 * time)

    # Points and turns are complex numbers.
    path = TRAVEL * (1 + distance * VARIATION) * eased + 1j * sway * TURBULENCE * np.sin(np.pi * eased)
    shift = path * np.exp(1j * (DIRECTION + heading * SPREAD / 2)) + 1j * GRAVITY * eased**2
    turn = (1 + (END_SCALE - 1) * eased) * np.exp(1j * spin * ROTATION * eased)
    corner = column + 1j * row + shift + (1 - turn) * (0.5 + 0.5j)
    corner = (corner - complex(COLUMNS, ROWS) / 2) * SCALE + complex(WIDTH, HEIGHT) / 2
    placements = [skia.RSXform(*parts) for parts in zip(turn.real, turn.imag, corner.real, corner.imag, strict=True)]
    fades = (np.rint((1 - time) ** 1.15 * 255).astype(np.uint32) << 24 | 0xFFFFFF).tolist()

    canvas.clear(BACKGROUND)
    bilinear = skia.SamplingOptions(skia.FilterMode.kLinear)
    canvas.drawAtlas(card(), placements, cells(), fades, skia.BlendMode.kModulate, bilinear)
