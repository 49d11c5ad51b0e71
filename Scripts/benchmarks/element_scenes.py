"""Small scenes, each as YAML and as Skia draws it. Most put one modifier on twelve cards that drift."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import skia  # type: ignore[import-not-found, import-untyped, unused-ignore]
from flipbook import HEIGHT, WIDTH
from skia_peer import INDIGO, ORANGE, PINK, TEAL, Drawing

BACKGROUND, WHITE = 0xFF202840, 0xFFFFFFFF
CARD = skia.Rect(-200, -140, 200, 140)


@dataclass(frozen=True)
class ElementScene:
    name: str
    body: str
    drawing: Drawing
    least_decibels: float = 26
    target: float = 2

    def draw(self, canvas: Any, seconds: float) -> None:
        canvas.clear(BACKGROUND)
        self.drawing(canvas, seconds)


def centred_text(canvas: Any, text: str, size: float, paint: Any, family: str = "Inter") -> None:
    font = skia.Font(skia.Typeface(family, skia.FontStyle.Bold()), size)
    font.setHinting(skia.FontHinting.kNone)
    font.setLinearMetrics(True)
    font.setSubpixel(True)
    canvas.drawTextBlob(skia.TextBlob(text, font), -font.measureText(text) / 2, size * 0.3555, paint)


def cards(modifier: str = "{opacity: 1}") -> str:
    face = "{roundedRectangle: {cornerRadius: 30, fill: {linearGradient: [indigo, pink]}}}"
    title = '{text: "Card ${index}", modifiers: [{font: {size: 48, weight: bold}}, {foregroundStyle: white}]}'
    place = "{position: [260 + index % 4 * 460 + time * 7, 190 + floor(index / 4) * 340]}"
    view = f"{{zstack: [{face}, {title}], modifiers: [{{frame: {{width: 400, height: 280}}}}, {modifier}, {place}]}}"
    return f"{{forEach: {{in: range(12), view: {view}}}}}"


def drawn_cards(before: Drawing | None = None, after: Drawing | None = None) -> Drawing:
    """Both are called at each card's centre."""

    def draw(canvas: Any, seconds: float) -> None:
        gradient = skia.GradientShader.MakeLinear([(0, -140), (0, 140)], [INDIGO, PINK])
        for index in range(12):
            depth = canvas.save()
            canvas.translate(260 + index % 4 * 460 + seconds * 7, 190 + index // 4 * 340)
            if before:
                before(canvas, seconds)
            canvas.drawRoundRect(CARD, 30, 30, skia.Paint(Shader=gradient, AntiAlias=True, Dither=True))
            centred_text(canvas, f"Card {index}", 48, skia.Paint(Color=WHITE, AntiAlias=True))
            if after:
                after(canvas, seconds)
            canvas.restoreToCount(depth)

    return draw


def layer(paint: Callable[[float], Any]) -> Drawing:
    return lambda canvas, seconds: canvas.saveLayer(CARD, paint(seconds))


def turn_about_y(canvas: Any, seconds: float) -> None:
    angle = math.radians(10 + seconds * 30)
    canvas.concat(skia.Matrix.MakeAll(math.cos(angle), 0, 0, 0, 1, 0, math.sin(angle) / 400, 0, 1))


def fade_downward(canvas: Any, _: float) -> None:
    gradient = skia.GradientShader.MakeLinear([(0, -140), (0, 140)], [0xFF000000, 0])
    canvas.drawPaint(skia.Paint(Shader=gradient, BlendMode=skia.BlendMode.kDstIn))


def desaturating(seconds: float) -> Any:
    amount = seconds / 2
    rows = np.eye(4, 5)
    rows[:3, :3] = amount * np.eye(3) + (1 - amount) * np.array([0.2126, 0.7152, 0.0722])
    return skia.Paint(ColorFilter=skia.ColorFilters.Matrix(rows.flatten().tolist()))


def glass(canvas: Any, seconds: float) -> None:
    drawn_cards()(canvas, seconds)
    pane = skia.Rect.MakeXYWH(360, 240, 1200, 600)
    canvas.clipRRect(skia.RRect.MakeRectXY(pane, 40, 40), True)
    canvas.saveLayer(pane, skia.Paint(ImageFilter=skia.ImageFilters.Blur(30, 30)))
    canvas.drawColor(BACKGROUND)
    drawn_cards()(canvas, seconds)
    canvas.restore()
    canvas.drawColor(0x80FFFFFF)


def vignette(canvas: Any, seconds: float) -> None:
    drawn_cards()(canvas, seconds)
    shades = [round(255 * step * step * (3 - 2 * step)) << 24 for step in np.linspace(0, 1, 9)]
    stops = np.linspace(0.4, 0.7 / 0.75, 9).tolist()
    canvas.scale(WIDTH, HEIGHT)
    canvas.drawPaint(skia.Paint(Shader=skia.GradientShader.MakeRadial((0.5, 0.5), 1, shades, stops), Dither=True))


def sweep(canvas: Any, seconds: float) -> None:
    turn = skia.Matrix.RotateDeg(seconds * 30, (WIDTH / 2, HEIGHT / 2))
    shader = skia.GradientShader.MakeSweep(WIDTH / 2, HEIGHT / 2, [TEAL, INDIGO, PINK, TEAL], localMatrix=turn)
    canvas.drawPaint(skia.Paint(Shader=shader, Dither=True))


def glow(canvas: Any, seconds: float) -> None:
    shader = skia.GradientShader.MakeRadial((WIDTH / 2, HEIGHT / 2), 900 + seconds * 100, [TEAL, INDIGO, PINK])
    canvas.drawPaint(skia.Paint(Shader=shader, Dither=True))


def mesh(canvas: Any, seconds: float) -> None:
    """As one Coons patch, which is the nearest that Skia has."""
    corners = [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)]
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    points = [(ax + (bx - ax) * k / 3, ay + (by - ay) * k / 3) for (ax, ay), (bx, by) in sides for k in range(3)]
    colors = [INDIGO, TEAL, skia.Color(round(seconds * 127), 0, 255), PINK]
    canvas.drawPatch(points, colors, points[::3], skia.BlendMode.kDst, skia.Paint(Dither=True))


def outlined_title(canvas: Any, seconds: float) -> None:
    canvas.translate(WIDTH / 2, HEIGHT / 2)
    line = skia.Paint(Color=PINK, AntiAlias=True, Style=skia.Paint.kStroke_Style, StrokeWidth=6)
    line.setStrokeJoin(skia.Paint.kRound_Join)
    for paint in line, skia.Paint(Color=WHITE, AntiAlias=True):
        centred_text(canvas, "Outlined title", 200 + seconds * 20, paint)


def turning_emoji(canvas: Any, seconds: float) -> None:
    for index in range(60):
        canvas.save()
        canvas.translate(150 + index % 10 * 180, 115 + index // 10 * 170)
        canvas.rotate(seconds * 50 + index * 7)
        centred_text(canvas, "🦊", 90, skia.Paint(AntiAlias=True), "Noto Color Emoji")
        canvas.restore()


def rings(canvas: Any, seconds: float) -> None:
    paint = skia.Paint(Color=ORANGE, AntiAlias=True, Style=skia.Paint.kStroke_Style, StrokeWidth=20)
    paint.setStrokeCap(skia.Paint.kRound_Cap)
    for index in range(15):
        box = skia.Rect.MakeXYWH(90 + index % 5 * 360, 50 + index // 5 * 340, 300, 300)
        canvas.drawArc(box, 0, 360 * (0.1 + seconds * 0.4), False, paint)


def marching_dashes(canvas: Any, seconds: float) -> None:
    paint = skia.Paint(Color=TEAL, AntiAlias=True, Style=skia.Paint.kStroke_Style, StrokeWidth=4)
    paint.setPathEffect(skia.DashPathEffect.Make([16, 10], seconds * 40))
    for index in range(25):
        canvas.drawCircle(WIDTH / 2, HEIGHT / 2, 30 + index * 20, paint)


def confetti(canvas: Any, seconds: float) -> None:
    paint = skia.Paint(Color=ORANGE, AntiAlias=True)
    for index in range(1000):
        canvas.drawCircle(60 + index % 40 * 45 + 20 * math.sin(seconds + index), 60 + index // 40 * 40, 12, paint)


def credits(canvas: Any, seconds: float) -> None:
    for index in range(20):
        canvas.save()
        canvas.translate(WIDTH / 2, 100 + index * 50 - seconds * 37)
        centred_text(
            canvas, f"Second unit director of photography {index}", 36, skia.Paint(Color=WHITE, AntiAlias=True)
        )
        canvas.restore()


def loop(count: int, view: str, *modifiers: str) -> str:
    return f"{{forEach: {{in: range({count}), view: {{{view}, modifiers: [{', '.join(modifiers)}]}}}}}}"


SCENES = [
    ElementScene("3d", cards("{rotation3DEffect: 10 + time * 30}"), drawn_cards(turn_about_y), target=3),
    ElementScene("rotation", cards("{rotationEffect: time * 30}"), drawn_cards(lambda c, t: c.rotate(t * 30))),
    ElementScene(
        "scale", cards("{scaleEffect: 0.7 + time * 0.2}"), drawn_cards(lambda c, t: c.scale(0.7 + t / 5, 0.7 + t / 5))
    ),
    ElementScene(
        "opacity", cards("{opacity: 0.2 + time / 3}"), drawn_cards(layer(lambda t: skia.Paint(Alphaf=0.2 + t / 3)))
    ),
    ElementScene(
        "shadow",
        cards("{shadow: {radius: 20, y: 10}}"),
        drawn_cards(layer(lambda _: skia.Paint(ImageFilter=skia.ImageFilters.DropShadow(0, 10, 20, 20, 0x54000000)))),
    ),
    ElementScene(
        "blur", cards("{blur: 8}"), drawn_cards(layer(lambda _: skia.Paint(ImageFilter=skia.ImageFilters.Blur(8, 8))))
    ),
    ElementScene(
        "mask", cards("{mask: {linearGradient: [black, clear]}}"), drawn_cards(layer(lambda _: None), fade_downward)
    ),
    ElementScene(
        "blend",
        cards("{blendMode: difference}"),
        drawn_cards(layer(lambda _: skia.Paint(BlendMode=skia.BlendMode.kDifference))),
    ),
    ElementScene(
        "clip", cards("{clipShape: ellipse}"), drawn_cards(lambda c, _: c.clipRRect(skia.RRect.MakeOval(CARD), True))
    ),
    ElementScene("saturation", cards("{saturation: time / 2}"), drawn_cards(layer(desaturating))),
    ElementScene(
        "material",
        f"{{zstack: [{cards()}, {{roundedRectangle: {{cornerRadius: 40, fill: {{material: thin}}}},"
        " modifiers: [{frame: {width: 1200, height: 600}}]}]}",
        glass,
        least_decibels=10,
    ),
    ElementScene("vignette", f"{{zstack: [{cards()}], modifiers: [vignette]}}", vignette),
    ElementScene("angular", "{angularGradient: {colors: [teal, indigo, pink, teal], angle: time * 30}}", sweep, 20),
    ElementScene("radial", "{radialGradient: {colors: [teal, indigo, pink], endRadius: 900 + time * 100}}", glow, 20),
    ElementScene(
        "mesh", '{meshGradient: {width: 2, height: 2, colors: [indigo, teal, pink, "rgb(time / 2, 0, 1)"]}}', mesh, 18
    ),
    ElementScene(
        "outline",
        "{text: Outlined title, modifiers: [{font: {size: 200 + time * 20, weight: bold}}, {foregroundStyle: white},"
        " {textStroke: {lineWidth: 6, style: pink}}]}",
        outlined_title,
        least_decibels=16,
    ),
    ElementScene(
        "emoji",
        loop(
            60,
            "text: 🦊",
            "{font: {size: 90}}",
            "{rotationEffect: time * 50 + index * 7}",
            "{position: [150 + index % 10 * 180, 115 + floor(index / 10) * 170]}",
        ),
        turning_emoji,
        least_decibels=18,
    ),
    ElementScene(
        "trim",
        loop(
            15,
            "circle: {stroke: {style: orange, lineWidth: 20, lineCap: round}, trim: [0, 0.1 + time * 0.4]}",
            "{frame: {width: 300, height: 300}}",
            "{position: [240 + index % 5 * 360, 200 + floor(index / 5) * 340]}",
        ),
        rings,
    ),
    ElementScene(
        "dashes",
        loop(
            25,
            "circle: {stroke: {style: teal, lineWidth: 4, dash: [16, 10], dashPhase: time * 40}}",
            "{frame: {width: 60 + index * 40, height: 60 + index * 40}}",
        ),
        marching_dashes,
    ),
    ElementScene(
        "dots",
        loop(
            1000,
            "circle: orange",
            "{frame: {width: 24, height: 24}}",
            "{position: [60 + index % 40 * 45 + 20 * sin(time + index), 60 + floor(index / 40) * 40]}",
        ),
        confetti,
    ),
    ElementScene(
        "credits",
        loop(
            20,
            'text: "Second unit director of photography ${index}"',
            "{font: {size: 36, weight: bold}}",
            "{foregroundStyle: white}",
            "{position: [960, 100 + index * 50 - time * 37]}",
        ),
        credits,
        least_decibels=14,
    ),
]
