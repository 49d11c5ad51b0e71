"""Plays and seeks in a delivered .mp4. Run it in a scratch folder, with `flipbook` on the path."""

import subprocess
from pathlib import Path

from chromium import Chromium

# The grey steps up ten times a second, and rests in the second half of each slide.
SCENE = """\
canvas: {width: 128, height: 72, fps: 30}
body:
  sequence:
    transition: identity
    animation: none
    slides:
      - forEach:
          in: range(3)
          duration: 2s
          view: {let: {g: "(item * 10 + floor(min(time, 0.95) * 10)) / 32"}, color: "rgb(g, g, g)"}
"""
PAGE = """<video src="out.mp4" muted></video><script>
  const video = document.querySelector("video");
  function shownStep() {
    const context = new OffscreenCanvas(8, 8).getContext("2d");
    context.drawImage(video, 0, 0);
    return video.seeking ? null : Math.round((context.getImageData(4, 4, 1, 1).data[1] / 255) * 32);
  }
</script>"""

Path("scene.yaml").write_text(SCENE)
subprocess.run(["flipbook", "render", "scene.yaml", "-o", "out.mp4"], check=True)
# A page may not read the pixels of another file.
address = "data:video/mp4;base64," + subprocess.check_output(["base64", "-w0", "out.mp4"], text=True)
Path("page.html").write_text(PAGE.replace("out.mp4", address))
with Chromium(Path("profile").resolve()) as browser:
    browser.call("Page.navigate", url=Path("page.html").resolve().as_uri())
    browser.expect("$('video')?.duration", 6)
    for time, step in [(4.55, 25), (1.75, 9), (0.05, 0), (5.95, 29), (2.25, 12), (3.5, 19)]:
        browser.value(f"$('video').currentTime = {time}")
        # Chromium may report the seek as done before it swaps the picture, so the picture itself is awaited.
        browser.expect("shownStep()", step)
    browser.value("Object.assign($('video'), { currentTime: 0, playbackRate: 4 }).play()")
    browser.expect("$('video').ended && $('video').error === null")
