"""Headless Chromium, driven through the DevTools protocol on a pair of pipes."""

import json
import os
import subprocess
import time

PATIENCE = 60
FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Chromium:
    def __init__(self, profile, width=1100, height=700, scale=1):
        # Chromium reads commands from descriptor 3 and answers on 4.
        launch = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
        launch += [*FLAGS, f"--user-data-dir={profile}", "about:blank"]
        self.process = subprocess.Popen(launch, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.events, self.unread, self.count, self.session = [], b"", 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ["Network", "Runtime", "Log"]:
            self.call(f"{domain}.enable")
        self.call(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=scale, mobile=False
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # It quits when its commands end.
        self.process.communicate(timeout=PATIENCE)

    def call(self, method, **params):
        self.count += 1
        command = {"id": self.count, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        self.process.stdin.flush()
        while True:
            while b"\0" not in self.unread:
                chunk = os.read(self.process.stdout.fileno(), 1 << 20)
                assert chunk, "Chromium has quit, or is not installed"
                self.unread += chunk
            text, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(text)
            if message.get("id") == self.count:
                assert "result" in message, message
                return message["result"]
            self.events.append(message)

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def value(self, expression):
        """`$` finds an element."""
        code = f"(($) => {expression})((selector) => document.querySelector(selector))"
        return self.call("Runtime.evaluate", expression=code, returnByValue=True)["result"].get("value")

    def expect(self, expression, expected=True):
        deadline = time.monotonic() + PATIENCE
        while (found := self.value(expression)) != expected:
            assert time.monotonic() < deadline, f"{expression} is {found!r}, not {expected!r}"
            time.sleep(0.02)

    def press(self, key, shift=False):
        for kind in ["keyDown", "keyUp"]:
            self.call("Input.dispatchKeyEvent", type=kind, key=key, modifiers=8 if shift else 0)

    def drag(self, selector, *places):
        """Presses at the first place and lets go at the last. Places are shares of the element's size."""
        box = self.value(f"$({selector!r}).getBoundingClientRect().toJSON()")
        steps = [("mouseMoved", places[0]), ("mousePressed", places[0])]
        steps += [("mouseMoved", place) for place in places[1:]] + [("mouseReleased", places[-1])]
        for index, (kind, (across, down)) in enumerate(steps):
            x, y = box["x"] + box["width"] * across, box["y"] + box["height"] * down
            button = "left" if index else "none"
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, clickCount=1)

    def click(self, selector, place=(0.5, 0.5)):
        self.drag(selector, place)
