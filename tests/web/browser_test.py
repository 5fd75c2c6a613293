"""Drives the built page in real Chromium. Usage: browser_test.py FOLDER [TEST...]"""

import base64
import functools
import gzip
import http.server
import io
import os
import shutil
import sys
import tempfile
import threading
import time
import unittest
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FOLDER = Path(sys.argv.pop(1))
FLAGS = ["--headless=new", "--enable-unsafe-swiftshader", "--disable-background-networking",
         "--disable-component-update"]
WEDGE = "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
DROP = """
    const data = new DataTransfer();
    for (const [name, bytes] of Object.entries(arguments[0])) {
        data.items.add(new File([Uint8Array.from(atob(bytes), letter => letter.charCodeAt(0))], name));
    }
    canvas.dispatchEvent(new DragEvent('drop', {dataTransfer: data, bubbles: true}));
"""
# Kerf chooses high quality unless the driver has a software renderer's name.
NAME_A_GPU = """{
    const {prototype} = WebGL2RenderingContext, {getParameter} = prototype, UNMASKED_RENDERER = 0x9246;
    prototype.getParameter = function (name) {
        return name === UNMASKED_RENDERER ? 'A GPU' : getParameter.call(this, name);
    };
}"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


class InBrowser(unittest.TestCase):
    def start(self, *flags: str, size: tuple[int, int] = (1024, 640), density: int = 1) -> None:
        handler = functools.partial(QuietHandler, directory=str(FOLDER))
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.address = f"http://127.0.0.1:{server.server_port}/"
        self.downloads = Path(self.enterContext(tempfile.TemporaryDirectory()))

        options = webdriver.ChromeOptions()
        for flag in (*FLAGS, *flags):
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium refuses to start as root without this.
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.browser.quit)
        self.browser.set_script_timeout(120)
        self.send("Emulation.setDeviceMetricsOverride",
                  width=size[0], height=size[1], deviceScaleFactor=density, mobile=False)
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
        self.wait_until(lambda: self.browser.execute_script("return window.kerf !== undefined"))
        self.frames(4)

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

    def touch(self, *moments: list[tuple[float, float]]) -> None:
        for k, fingers in enumerate([*moments, []]):
            kind = "touchStart" if k == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            self.send("Input.dispatchTouchEvent", type=kind, touchPoints=points)
            self.frames(1)

    def press(self, key: str, control: bool = False) -> None:
        code = f"Digit{key}" if key.isdigit() else f"Key{key.upper()}"
        held = [("Control", "ControlLeft", 17)] if control else []
        keys = [*held, (key, code, ord(key.upper()))]
        for kind, order in (("rawKeyDown", keys), ("keyUp", keys[::-1])):
            for name, place, number in order:
                self.send("Input.dispatchKeyEvent", type=kind, key=name, code=place,
                          windowsVirtualKeyCode=number)

    def drop(self, files: dict[str, str]) -> None:
        encoded = {name: base64.b64encode(text.encode()).decode() for name, text in files.items()}
        self.browser.execute_script(DROP, encoded)

    def test_the_download_is_small(self) -> None:
        self.start()
        files = [file for file in FOLDER.iterdir() if file.is_file()]
        self.assertLess(sum(len(gzip.compress(file.read_bytes())) for file in files), 5_000_000)

    def test_a_board_is_cut_exported_and_there_after_a_reload(self) -> None:
        self.start()
        self.load()
        self.drag((520, 190), (515, 260), (505, 350))
        self.assertEqual(self.report()["cuts"], 1)
        self.press("5")
        self.drag((230, 230), (330, 300), (420, 230), (520, 330), (620, 230), (800, 300))
        self.assertEqual(self.report()["cuts"], 2)
        x, y = self.report()["landmarks"]["rail_t"]
        self.drag((x - 20, y), (x + 30, y))
        self.assertGreater(self.report()["rail_t"], 0.55)

        self.drop({"José's wedge.obj": "mtllib red.mtl\nusemtl red\n" + WEDGE,
                   "red.mtl": "newmtl red\nKd 1 0 0"})
        self.wait_until(lambda: self.report()["bodies"][-1]["model"].endswith("José's wedge.obj"))
        self.drop({"old.fbx": "Kaydara FBX Binary"})
        self.wait_until(lambda: "does not read FBX" in str(self.report()["messages"]))
        before = self.report()
        self.assertEqual({body["open_edges"] for body in before["bodies"]}, {0})

        self.press("e", control=True)
        self.wait_until((self.downloads / "kerf-pieces.zip").exists)
        with zipfile.ZipFile(self.downloads / "kerf-pieces.zip") as pieces:
            self.assertEqual(sum(name.endswith(".obj") for name in pieces.namelist()), len(before["bodies"]))
        self.press("s", control=True)
        self.wait_until((self.downloads / "board.kerf").exists)

        self.browser.execute_async_script("kerf.call('kerf_save_state'); kerf.module.FS.syncfs(arguments[0])")
        self.load()
        after = self.report()
        self.assertEqual([b["volume"] for b in after["bodies"]], [b["volume"] for b in before["bodies"]])
        self.assertEqual(after["rail_t"], before["rail_t"])

    def test_the_melon_is_seen_at_first_and_once_the_picture_stands_still(self) -> None:
        self.start(size=(640, 400))
        self.load()
        self.assertGreater(self.share_of_rind(), 0.01)
        self.frames(40)
        self.assertGreater(self.share_of_rind(), 0.01)

    def test_a_score_made_at_high_quality_is_there_after_a_reload(self) -> None:
        self.start(size=(640, 400))
        self.send("Page.addScriptToEvaluateOnNewDocument", source=NAME_A_GPU)
        self.load()
        self.assertGreater(self.share_of_rind(), 0.01)
        for button in ("play", "halves"):
            self.drag(self.report()["landmarks"][button])

        def swipe_ends_the_round() -> bool:
            self.drag((322, 80), (321, 200), (320, 330))
            return bool(self.report()["game"]["over"])

        self.wait_until(swipe_ends_the_round, seconds=300)
        score = self.report()["score"]
        self.load()
        stored = "return JSON.parse(kerf.module.FS.readFile('/config/scores.json', {encoding: 'utf8'}))"
        self.assertEqual(self.browser.execute_script(stored)["halves"], score)

    def test_a_link_opens_its_step_and_plane(self) -> None:
        self.start()
        self.load("#chapter=3&step=7&plane=0%2C1%2C0%2C0.09")
        report = self.report()
        self.assertEqual((report["chapter"], report["step"]), (3, 7))
        self.drag(report["landmarks"]["copy_link"])
        self.wait_until(lambda: self.report()["messages"])
        copied = self.browser.execute_async_script("navigator.clipboard.readText().then(arguments[0])")
        self.assertEqual(copied, self.address + "#chapter=3&step=7&plane=0,1,0,0.09")

        self.browser.execute_script("location.hash = 'chapter=2&plane=0,0,0,nan'")
        self.wait_until(lambda: "this link cannot be opened" in str(self.report()["messages"]))
        self.load()
        self.press("c")
        self.assertEqual(self.report()["step"], 7)

    def test_fingers_cut_zoom_and_press_buttons_on_a_dense_tablet(self) -> None:
        self.start(size=(600, 450), density=2)
        self.send("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.load()
        self.assertEqual(self.browser.execute_script("return [canvas.width, canvas.height]"), [1200, 900])
        self.touch([(305, 130)], [(302, 190)], [(298, 250)])
        before = self.report()
        self.assertEqual(before["cuts"], 1)
        self.touch([(250, 200), (350, 200)], [(225, 210), (375, 210)], [(200, 220), (400, 220)])
        after = self.report()
        self.assertAlmostEqual(after["camera_distance"], before["camera_distance"] / 2, delta=0.02)
        self.assertEqual(after["cuts"], 1)
        self.touch([after["landmarks"]["undo"]])
        self.assertEqual(self.report()["cuts"], 0)

    def test_without_webgl_2_the_page_says_so(self) -> None:
        self.start("--disable-webgl2")
        self.browser.get(self.address)
        self.wait_until(lambda: "needs WebGL 2" in self.cover())


if __name__ == "__main__":
    unittest.main(verbosity=2)
