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


def main():
    save(SCENE)
    server = subprocess.Popen(["flipbook", "preview", "scene.yaml", "--port", "0"], stdout=subprocess.PIPE, text=True)
    try:
        address = server.stdout.readline().split()[2]
        with Chromium(Path("profile").absolute()) as page:
            page.call("Page.navigate", url=address)
            for check in [check_transport, check_params, check_boxes, check_saving]:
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
