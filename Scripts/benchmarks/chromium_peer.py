"""`blur-fade.yaml` as a web page, which headless Chromium shows and photographs frame by frame."""

import base64
import fcntl
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from flipbook import FPS

PAGE = """
<body style="margin: 0; height: 360px; background: linear-gradient(in oklab, black, #5856d6)">
<style>#card > * { position: absolute; width: 100%; margin: 0 } svg { height: 44.2px }</style>
<div id="card" style="position: absolute; left: 28px; top: 74.67px; width: 584px; height: 210.67px; color: white;
    text-align: center; border-radius: 32px; background: rgb(255 255 255 / 0.12)">
  <div style="top: 39.23px">ICON</div>
  <p style="top: 101.17px; font: bold 34px/40.67px Quicksand">Lights out</p>
  <p style="top: 155.33px; font: 16px/19.33px Inter; opacity: 0.8">The last train leaves at midnight.</p>
</div>
<script>
  const smooth = t => t < 0 ? 0 : 1 - (1 + 2 * Math.PI / 0.6 * t) * Math.exp(-2 * Math.PI / 0.6 * t);
  function show(seconds) {
    const away = smooth(seconds - 0.4) - smooth(seconds - 1.7);
    Object.assign(card.style, {filter: `blur(${18 * away}px)`, scale: 1 - 0.1 * away, opacity: 1 - away});
  }
</script>
"""
ICON = Path("/usr/share/bootstrap-icons/svg/moon-stars-fill.svg")
FLAGS = [
    "--headless",
    "--no-sandbox",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-frame-rate-limit",
    "--hide-scrollbars",
    "--remote-debugging-pipe",
]


class Browser:
    """Speaks the DevTools protocol over the two pipes that Chromium expects as descriptors 3 and 4."""

    def __init__(self, profile: str) -> None:
        (their_input, ours_out), (ours_in, their_output) = os.pipe(), os.pipe()
        fcntl.fcntl(ours_in, fcntl.F_SETPIPE_SZ, 1 << 20)
        command = ["bash", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "-", "chromium", *FLAGS]
        self.process = subprocess.Popen(
            [*command, f"--user-data-dir={profile}", "about:blank"],
            stdin=their_input,
            stdout=their_output,
            stderr=subprocess.DEVNULL,
        )
        os.close(their_input)
        os.close(their_output)
        self.requests, self.replies = ours_out, ours_in
        self.unread, self.count = b"", 0
        self.session: dict[str, str] = {}

    def call(self, method: str, **parameters: Any) -> Any:
        self.count += 1
        request = {"id": self.count, "method": method, "params": parameters, **self.session}
        os.write(self.requests, json.dumps(request).encode() + b"\0")
        while True:
            while b"\0" not in self.unread:
                if not (more := os.read(self.replies, 1 << 20)):
                    raise RuntimeError("Chromium stopped")
                self.unread += more
            message, self.unread = self.unread.split(b"\0", 1)
            if (reply := json.loads(message)).get("id") == self.count:
                return reply["result"]

    def open_page(self) -> None:
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = {"sessionId": self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]}
        self.call("Emulation.setDeviceMetricsOverride", width=640, height=360, deviceScaleFactor=3, mobile=False)
        icon = ICON.read_text().replace('width="16" height="16"', "")
        self.call("Page.setDocumentContent", frameId=target, html=PAGE.replace("ICON", icon))

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.wait()
        os.close(self.requests)
        os.close(self.replies)


def screenshots(frames: range, folder: Path) -> float:
    """Wall seconds from Chromium's start until the last PNG is written. Its shutdown is not counted."""
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        start = time.perf_counter()
        browser = Browser(profile)
        try:
            browser.open_page()
            for frame in frames:
                browser.call("Runtime.evaluate", expression=f"show({frame / FPS})")
                shot = browser.call("Page.captureScreenshot", format="png", optimizeForSpeed=True)
                (folder / f"frame_{frame:05}.png").write_bytes(base64.b64decode(shot["data"]))
            return time.perf_counter() - start
        finally:
            browser.close()
