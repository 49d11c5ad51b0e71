"""Uses the page as an author would. Run it in a scratch folder, with `flipbook` on the path."""

import subprocess
from pathlib import Path

from chromium import Chromium

MARKUP = "<img src=x id=injected>"
SCENE = f"""\
canvas: {{width: 200, height: 100, fps: 10, duration: 4s, background: clear}}
params:
  green: {{default: 0, range: [0, 1], doc: "{MARKUP}"}}
  title: "{MARKUP}"
body:
  zstack:
    - color: "rgb(1, green, 0)"
      modifiers: [{{frame: {{width: 80, height: 10}}}}, {{rotationEffect: 90}}]
    - text: ${{title}} # {MARKUP}
      show: {{at: 3s}}
"""
FRAME = "Number($('canvas').dataset.frame)"
# Frame n of the clip has the luma 16 + 20n, and its sound is the time in it.
CLIP = "color=s=16x16:r=10:d=1,geq=lum=16+20*N:cb=128:cr=128[out0];aevalsrc=t:s=48000:d=1[out1]"
CLIP_SCENE = """\
canvas: {width: 16, height: 16, fps: 10}
body: {sequence: [{duration: 3s, view: {video: clip.mov}}]}
"""
BRAND = """\
params: {accent: "#ff0000"}
canvases: {wide: {width: 200, height: 100}, tall: {width: 100, height: 200}}
"""
# As long as the scene before it, since the page may still be asking for a frame of that one.
THEMED_SCENE = """\
import: brand.yaml
canvas: {fps: 10, duration: 3s}
body: {color: "accent if canvas.name == 'wide' else '#0000ff'"}
"""
# Notes each piece of sound that is started, and the context's time whenever the playhead's frame is shown.
LISTENER = """{
  window.pieces = [];
  window.readings = [];
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when, offset) {
    window.context = this.context;
    pieces.push({ at: when - offset, level: this.buffer.getChannelData(1)[0], length: this.buffer.duration });
    start.call(this, when, offset);
  };
  const fade = AudioParam.prototype.setTargetAtTime;
  AudioParam.prototype.setTargetAtTime = function (...values) {
    window.gain = values[0];
    fade.apply(this, values);
  };
  new MutationObserver(() => {
    const heard = window.context && context.currentTime - context.baseLatency - context.outputLatency;
    if (heard) readings.push({ heard, frame: Number($('#frame').value) });
  }).observe($('#frame'), { childList: true });
}"""


def pixel(across, down):
    place = f"$('canvas').width * {across}, $('canvas').height * {down}"
    return f"[...$('canvas').getContext('2d').getImageData({place}, 1, 1).data]"


def save(text):
    Path("new.yaml").write_text(text)
    Path("new.yaml").rename("scene.yaml")


def check_transport(page):
    page.expect(FRAME, 0)
    page.expect(f"[{pixel(0.5, 0.5)}, {pixel(0.1, 0.5)}]", [[255, 0, 0, 255], [0, 0, 0, 0]])
    page.expect("$('canvas').width === $('canvas').clientWidth && $('canvas').width > 200")
    for key, shift, frame in [("ArrowRight", False, 1), ("ArrowRight", True, 11), ("]", False, 30), ("End", False, 39)]:
        page.press(key, shift)
        page.expect(FRAME, frame)
    page.press(" ")
    page.expect(f"{FRAME} > 0 && {FRAME} < 39 && $('#play').ariaLabel === 'Pause'")
    page.press("End")
    page.press("l")
    page.press("ArrowLeft", shift=True)
    page.expect(FRAME, 29)
    page.press(" ")
    page.expect(f"[{FRAME}, $('#play').ariaLabel]", [39, "Play"])
    page.drag("#ruler", (0.1, 0.5), (0.3, 0.5), (0.5, 0.5))
    page.expect(f"[{FRAME}, $('#time').value]", [20, "0:02.000"])


def check_params(page):
    page.drag("[data-name=green] [type=range]", (0.2, 0.5), (1.5, 0.5))
    page.expect(pixel(0.5, 0.5), [255, 255, 0, 255])
    page.press("m")
    page.expect("$('#flags code').innerText", "--set green=1\n--reduce-motion")
    page.click("[data-name=green] .number")
    page.call("Input.insertText", text="x")
    page.expect("$('[data-name=green] .fault').innerText !== '' && $('#errors').hidden")
    page.click("[data-name=green] > button")
    page.expect(pixel(0.5, 0.5), [255, 0, 0, 255])


def check_boxes(page):
    page.press("b")
    page.expect("!$('#selection').hidden")
    # The bar is there only because it is turned.
    page.click("#boxes", (0.5, 0.2))
    page.expect("[$('#selection h3').innerText, $('#selection .place').innerText]", ["color", "scene.yaml:7"])
    page.expect(f"$('#selection .excerpt').innerText.includes({MARKUP!r})")


def check_saving(page):
    save(SCENE.replace("1, green, 0", "0, green, 1"))
    page.expect(f"[{pixel(0.5, 0.5)}, {FRAME}]", [[0, 0, 255, 255], 20])
    save(SCENE.replace("- text:", "- txt:"))
    for part in ["scene.yaml:9", "did you mean text?", MARKUP]:
        page.expect(f"!$('#errors').hidden && $('#errors').textContent.includes({part!r})")
    page.expect(f"[{pixel(0.5, 0.5)}, {FRAME}]", [[0, 0, 255, 255], 20])
    page.expect("[$('#injected'), $('[data-name=title] textarea').value]", [None, MARKUP])
    save(SCENE + "      if: time > 1\n")
    page.expect(f"[{pixel(0.5, 0.5)}, {FRAME}, $('#errors').hidden]", [[255, 0, 0, 255], 20, True])
    page.expect("$('#warnings').innerText.includes('scene.yaml:11')")


def check_sound(page):
    page.expect("$('#mute').hidden")
    encode = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", CLIP, "-qp", "0", "-c:a", "pcm_s16le", "clip.mov"]
    subprocess.run(encode, check=True)
    save(CLIP_SCENE)
    page.expect(f"[{pixel(0.5, 0.5)}, {FRAME}, $('#mute').hidden]", [[210, 210, 210, 255], 20, False])
    page.expect("$('#waveform').getBoundingClientRect().height > 0 && $('#waveform path').getBBox().height > 1.9")
    page.value(LISTENER)
    page.press("l")
    page.press(" ")
    page.expect("pieces.filter((piece) => piece.level > 0).length >= 1 && readings.length >= 10")
    page.press("s")
    page.expect("[gain, $('#mute').ariaPressed]", [0, "true"])
    page.click("#mute")
    page.expect("[gain, $('#mute').ariaPressed]", [1, "false"])
    pieces, readings = page.value("[pieces, readings]")
    page.press(" ")
    # A piece's first sample tells where in the scene it is, and so when the loop of 3 s began.
    origins = [piece["at"] - piece["level"] for piece in pieces if piece["level"] > 0]
    assert all(abs((origin - origins[0] + 1) % 3 - 1) < 0.001 for origin in origins), pieces
    # A busy machine can only make a reading late, so the earliest shows any offset.
    lags = [(reading["heard"] - origins[0] - reading["frame"] / 10 + 1) % 3 - 1 for reading in readings]
    assert -0.03 < min(lags) < 0.11, lags


def check_canvases(page):
    page.expect("$('#canvases').hidden")
    Path("brand.yaml").write_text(BRAND)
    save(THEMED_SCENE)
    shown = f"[$('#canvases select').value, Math.round($('canvas').width / $('canvas').height * 2), {pixel(0.5, 0.5)}]"
    wide, tall = ["wide", 4, [255, 0, 0, 255]], ["tall", 1, [0, 0, 255, 255]]
    page.expect(shown, wide)
    page.expect("!$('#canvases').hidden && $('[data-name=accent]') !== null")
    page.press("c")
    page.expect(shown, tall)
    page.expect("$('#flags code').innerText.includes('--canvas tall')")
    page.value("$('#canvases select').focus()")
    page.call("Input.dispatchKeyEvent", type="keyDown", key="w", text="w")
    page.expect(shown, wide)
    page.expect("$('#flags code').innerText.includes('--canvas')", False)


def main():
    save(SCENE)
    server = subprocess.Popen(["flipbook", "preview", "scene.yaml", "--port", "0"], stdout=subprocess.PIPE, text=True)
    try:
        address = server.stdout.readline().split()[2]
        with Chromium(Path("profile").absolute()) as page:
            page.call("Page.navigate", url=address)
            for check in [check_transport, check_params, check_boxes, check_saving, check_sound, check_canvases]:
                check(page)
            urls = {event["request"]["url"] for event in page.seen("Network.requestWillBeSent")}
            assert address in urls and all(url.startswith(address) for url in urls), urls
            complaints = page.seen("Runtime.exceptionThrown")
            complaints += [event for event in page.seen("Log.entryAdded") if event["entry"]["level"] == "error"]
            assert not complaints, complaints
            server.terminate()
            page.expect("$('#status').innerText", "Disconnected")
    finally:
        server.terminate()
        server.wait()


if __name__ == "__main__":
    main()
