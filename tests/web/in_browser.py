"""A fixture that drives the page in the folder $KERF_PAGE in a real browser, by default Chromium."""

import base64
import functools
import http.server
import io
import os
import shutil
import tempfile
import threading
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FOLDER = Path(os.environ["KERF_PAGE"])
FLAGS = ["--headless=new", "--enable-unsafe-swiftshader", "--disable-background-networking",
         "--disable-component-update"]
NAMED_KEYS = {"Enter": 13, "Escape": 27, "Insert": 45}
WEDGE = "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
SIGN = "d = dot(plane.n, position) - plane.d; return (d > plane.tolerance) - (d < -plane.tolerance)"
DROP = """
    const data = new DataTransfer();
    for (const [name, bytes] of Object.entries(arguments[0])) {
        data.items.add(new File([Uint8Array.from(atob(bytes), letter => letter.charCodeAt(0))], name));
    }
    canvas.dispatchEvent(new DragEvent('drop', {dataTransfer: data, bubbles: true}));
"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


class InBrowser(unittest.TestCase):
    def serve(self) -> None:
        handler = functools.partial(QuietHandler, directory=str(FOLDER))
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.address = f"http://127.0.0.1:{server.server_port}/"
        self.downloads = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, *flags: str, size: tuple[int, int] = (1024, 640), density: int = 1) -> None:
        self.serve()
        options = webdriver.ChromeOptions()
        for flag in (*FLAGS, *flags):
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium refuses to start as root without this.
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.browser.quit)
        self.browser.set_script_timeout(120)
        self.metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": density, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **self.metrics)
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
        self.send("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])

    def tearDown(self) -> None:
        problems = [entry["message"] for entry in self.browser.get_log("browser")
                    if entry["level"] == "SEVERE" or "GL_INVALID" in entry["message"]]
        self.assertEqual(problems, [])

    def send(self, command: str, **parameters: Any) -> None:
        self.browser.execute_cdp_cmd(command, parameters)

    def wait_until(self, holds: Callable[[], object], seconds: float = 120) -> None:
        deadline = time.monotonic() + seconds
        while not holds():
            self.assertLess(time.monotonic(), deadline, self.cover())
            time.sleep(0.1)

    def cover(self) -> str:
        return str(self.browser.execute_script("return document.getElementById('message').textContent"))

    def load(self, fragment: str = "") -> None:
        self.browser.get("about:blank")
        self.browser.get(self.address + fragment)
        self.wait_for_start()

    def reload(self) -> None:
        self.browser.refresh()
        self.wait_for_start()

    def wait_for_start(self) -> None:
        self.wait_until(lambda: self.browser.execute_script("return window.kerf !== undefined"))
        self.frames(4)

    def new_tab(self) -> str:
        self.browser.switch_to.new_window("tab")
        self.send("Emulation.setDeviceMetricsOverride", **self.metrics)
        return str(self.browser.current_window_handle)

    def frames(self, count: int = 3) -> None:
        for _ in range(count):
            self.browser.execute_async_script("requestAnimationFrame(arguments[0])")

    def report(self) -> Any:
        self.frames()
        return self.browser.execute_script("return kerf.report()")

    def share_of_rind(self) -> float:
        """How much of what the user sees is green, as a melon is."""
        pixels = Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB").getdata()
        return sum(green > 1.15 * max(red, blue) for red, green, blue in pixels) / len(pixels)

    def drag(self, *points: tuple[float, float]) -> None:
        path = [("mouseMoved", points[0]), ("mousePressed", points[0])]
        for kind, (x, y) in path + [("mouseMoved", p) for p in points[1:]] + [("mouseReleased", points[-1])]:
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
            self.frames(1)

    def click(self, landmark: str) -> None:
        self.drag(self.report()["landmarks"][landmark])

    def wait_for_message(self, text: str) -> None:
        """A message goes after some seconds, so this waits for no frames between its looks."""
        self.wait_until(lambda: text in self.browser.execute_script("return kerf.report().messages.join()"))

    def download(self, name: str) -> bytes:
        self.wait_until((self.downloads / name).exists)
        return (self.downloads / name).read_bytes()

    def touch(self, *moments: list[tuple[float, float]], end: str = "touchEnd") -> None:
        for k, fingers in enumerate([*moments, []]):
            kind = "touchStart" if k == 0 else "touchMove" if fingers else end
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            self.send("Input.dispatchTouchEvent", type=kind, touchPoints=points)
            self.frames(1)

    def find(self, selector: str) -> Any:
        return self.browser.find_element("css selector", selector)

    def button(self, name: str) -> Any:
        return self.find(f"button[name={name}]")

    def text_of(self, selector: str) -> str:
        return str(self.find(selector).get_property("innerText"))

    def fragment(self) -> str:
        return str(self.browser.execute_script("return location.hash"))

    def go_to(self, chapter: int, step: int | str) -> None:
        self.browser.execute_script("location.hash = arguments[0]", f"chapter={chapter}&step={step}")
        self.wait_until(lambda: self.browser.title.startswith(f"{chapter}.{step} "))

    def type(self, *keys: str) -> None:
        webdriver.ActionChains(self.browser, duration=0).send_keys(*keys).perform()

    def results(self) -> str:
        """Waits until the learner's code has run, and returns what the page says about it."""
        self.wait_until(lambda: self.find("#results").get_attribute("aria-busy") == "false")
        self.wait_until(lambda: self.browser.find_elements("css selector", ".cm-content"))
        return self.text_of("#results")

    def write_function(self, body: str) -> str:
        self.button("go-to").click()
        self.type(body)
        self.button("run").click()
        return self.results()

    def press(self, key: str, control: bool = False) -> None:
        code = key if key in NAMED_KEYS else f"Digit{key}" if key.isdigit() else f"Key{key.upper()}"
        held = [("Control", "ControlLeft", 17)] if control else []
        keys = [*held, (key, code, NAMED_KEYS.get(key) or ord(key.upper()))]
        for kind, order in (("rawKeyDown", keys), ("keyUp", keys[::-1])):
            for name, place, number in order:
                self.send("Input.dispatchKeyEvent", type=kind, key=name, code=place,
                          windowsVirtualKeyCode=number)

    def drop(self, files: dict[str, str | bytes]) -> None:
        encoded = {name: base64.b64encode(data.encode() if isinstance(data, str) else data).decode()
                   for name, data in files.items()}
        self.browser.execute_script(DROP, encoded)
