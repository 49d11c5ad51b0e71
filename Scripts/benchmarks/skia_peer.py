"""The benchmark scenes, drawn by Skia's CPU back end.

Each frame is recorded first and only its playback is timed, so Python's share is left out. Gradients keep their two
or three sRGB stops, which is the least work for Skia; flipbook blends them in Oklab.
"""

import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import photo
import skia  # type: ignore[import-not-found, import-untyped, unused-ignore]
from flipbook import FPS, HEIGHT, WIDTH, Pixels

INDIGO, PURPLE, PINK, TEAL, ORANGE = 0xFF5856D6, 0xFFAF52DE, 0xFFFF2D55, 0xFF30B0C7, 0xFFFF9500

Drawing = Callable[[Any, float], None]


class SkiaPeer:
    name = "Skia CPU"

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.surfaces = [
            skia.Surface.MakeRaster(skia.ImageInfo.Make(WIDTH, HEIGHT, order, skia.kPremul_AlphaType))
            for order in (skia.kRGBA_8888_ColorType, skia.kBGRA_8888_ColorType)
        ]

    def render(self, frames: range) -> float:
        """Skia has other code for each order of channels, and the faster counts."""
        seconds = [0.0, 0.0]
        for frame in frames:
            recorder = skia.PictureRecorder()
            self.drawing(recorder.beginRecording(WIDTH, HEIGHT), frame / FPS)
            recording = recorder.finishRecordingAsPicture()
            for index, surface in enumerate(self.surfaces):
                start = time.process_time()
                recording.playback(surface.getCanvas())
                seconds[index] += time.process_time() - start
        return min(seconds)

    def picture(self, frame: int) -> Pixels:
        self.render(range(frame, frame + 1))
        return np.array(self.surfaces[0].toarray(), np.uint8)


def turning_gradient(canvas: Any, seconds: float, colors: list[int]) -> None:
    shader = skia.GradientShader.MakeLinear([(WIDTH * seconds / 8, 0), (WIDTH, HEIGHT)], colors)
    canvas.drawRect(skia.Rect(WIDTH, HEIGHT), skia.Paint(Shader=shader, Dither=True))


def cards(canvas: Any, seconds: float) -> None:
    turning_gradient(canvas, seconds, [INDIGO, PURPLE, PINK])
    paint = skia.Paint(Color=0x80FFFFFF, AntiAlias=True)
    for index in range(60):
        x, y = 170 + index % 10 * 180 + seconds * 11, 160 + index // 10 * 160
        canvas.drawRoundRect(skia.Rect.MakeXYWH(x - 130, y - 100, 260, 200), 24, 24, paint)


def blur(canvas: Any, seconds: float) -> None:
    canvas.clear(0xFF000000)
    canvas.saveLayer(None, skia.Paint(ImageFilter=skia.ImageFilters.Blur(18, 18)))
    turning_gradient(canvas, seconds, [TEAL, INDIGO])
    paint = skia.Paint(Color=ORANGE, AntiAlias=True)
    for index in range(12):
        canvas.drawCircle(150 + index * 145, 540 + 300 * math.sin(seconds + index), 100, paint)
    canvas.restore()


def turning_photo(canvas: Any, seconds: float) -> None:
    canvas.translate(WIDTH / 2, HEIGHT / 2)
    canvas.rotate(5 + seconds * 20)
    canvas.drawImage(photo.image(), -photo.SIDE / 2, -photo.SIDE / 2, skia.SamplingOptions(skia.FilterMode.kLinear))


def glyphs(canvas: Any, seconds: float) -> None:
    """As paths, which Skia draws faster than glyphs at ever new angles."""
    font = skia.Font(skia.Typeface("JetBrains Mono"), 30)
    font.setHinting(skia.FontHinting.kNone)
    font.setLinearMetrics(True)
    metrics, paint = font.getMetrics(), skia.Paint(Color=0xFFFFFFFF, AntiAlias=True)
    paths = font.getPaths(font.textToGlyphs("SphinxOfBlackQuartzJudgeMyVow0123456789PackMyBoxes" * 2))
    canvas.clear(0xFF000000)
    for row in range(20):
        for index, path in enumerate(paths):
            canvas.save()
            canvas.translate(69 + 18 * index, 65.2 + 50 * row)
            canvas.rotate(seconds * 90 + index * 7 + row * 11)
            canvas.translate(-9, -(metrics.fAscent + metrics.fDescent) / 2)
            canvas.drawPath(path, paint)
            canvas.restore()


def strokes(canvas: Any, seconds: float) -> None:
    path = skia.Path().moveTo(-60, 0).cubicTo(-20, -80, 20, 80, 60, 0)
    paint = skia.Paint(
        Color=TEAL, AntiAlias=True, Style=skia.Paint.kStroke_Style, StrokeWidth=3, StrokeCap=skia.Paint.kRound_Cap
    )
    canvas.clear(0xFF000000)
    for index in range(1000):
        canvas.save()
        canvas.translate(60 + index % 40 * 45 + seconds * 11, 60 + index // 40 * 40)
        canvas.rotate(seconds * 40 + index * 13)
        canvas.drawPath(path, paint)
        canvas.restore()


def page_of_text(canvas: Any, lines: list[str], shift: float) -> None:
    """As text blobs from its glyph cache, which Skia places to a quarter of a pixel and does not shape."""
    font = skia.Font(skia.Typeface("Inter"), 14)
    font.setHinting(skia.FontHinting.kNone)
    font.setLinearMetrics(True)
    font.setSubpixel(True)
    font.setBaselineSnap(False)
    metrics, paint = font.getMetrics(), skia.Paint(Color=0xFFFFFFFF, AntiAlias=True)
    canvas.clear(0xFF202840)
    for row, line in enumerate(lines):
        baseline = 30 + 16 * row + shift - (metrics.fAscent + metrics.fDescent) / 2
        canvas.drawTextBlob(skia.TextBlob(line, font), 960 - font.measureText(line) / 2, baseline, paint)


PANGRAMS = (
    "The quick brown fox jumps over the lazy dog while five boxing wizards jump quickly and a sphinx of black quartz "
    "judges my vow, then packs my box with five dozen liquor jugs for the long road home"
)


def scrolling_text(canvas: Any, seconds: float) -> None:
    page_of_text(canvas, [f"{row} {PANGRAMS}" for row in range(64)], -23 * seconds)


def changing_text(canvas: Any, seconds: float) -> None:
    page_of_text(canvas, [f"{row} {round(seconds * FPS) * (row + 7)} {PANGRAMS}" for row in range(64)], 0)
