"""What the page can do: cutting, files, links and touch."""

import base64
import gzip
import hashlib
import io
import json
import zipfile
from pathlib import Path

from in_browser import FOLDER, WEDGE, InBrowser
from PIL import Image

# Kerf chooses high quality unless the driver has a software renderer's name.
NAME_A_GPU = """{
    const {prototype} = WebGL2RenderingContext, {getParameter} = prototype, UNMASKED_RENDERER = 0x9246;
    prototype.getParameter = function (name) {
        return name === UNMASKED_RENDERER ? 'A GPU' : getParameter.call(this, name);
    };
}"""
IS_TAKEN = """
    const options = {...arguments[0], bubbles: true, cancelable: true};
    const isTaken = !canvas.dispatchEvent(new KeyboardEvent('keydown', options));
    canvas.dispatchEvent(new KeyboardEvent('keyup', options));
    return isTaken;
"""
# This notes for how many frames the notice has been up whenever a job reports its progress.
WATCH_PROGRESS = """
    const {requests} = kerf.module, {showProgress} = requests;
    let frames = 0;
    const count = () => { frames = busy.hidden ? 0 : frames + 1; requestAnimationFrame(count); };
    count();
    window.reports = [];
    requests.showProgress = (...values) => {
        reports.push([frames, busy.innerText]);
        showProgress(...values);
    };
"""
PLAY_TO_THE_END = """
    const [bytes, done] = arguments;
    const video = Object.assign(document.createElement('video'), {muted: true, playbackRate: 4});
    video.onended = video.onerror = () => done([video.videoWidth, video.currentTime]);
    video.src = 'data:video/webm;base64,' + bytes;
    video.play();
"""


class PageTest(InBrowser):
    def test_the_download_is_small_and_each_file_is_named_by_its_content(self) -> None:
        self.start()
        self.load("#chapter=1&step=1")
        names = self.browser.execute_script(
            "return performance.getEntriesByType('resource').map(entry => entry.name.split('/').pop())")
        contents = {name: (FOLDER / name).read_bytes() for name in names}
        self.assertLess(sum(len(gzip.compress(content)) for content in contents.values()), 4_000_000)
        self.assertFalse([name for name in names if name.startswith(("editor", "python", "pyodide"))])
        for name, content in contents.items():
            digest = hashlib.sha256(content).hexdigest()
            self.assertIn(hashlib.sha256(digest.encode()).hexdigest()[:12], name)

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

        self.browser.execute_script(WATCH_PROGRESS)
        self.drop({"José's wedge.obj": "mtllib red.mtl\nusemtl red\n" + WEDGE,
                   "red.mtl": "newmtl red\nKd 1 0 0"})
        self.wait_until(lambda: self.report()["bodies"][-1]["model"].endswith("José's wedge.obj"))
        self.drop({"old.fbx": "Kaydara FBX Binary"})
        self.wait_for_message("old.fbx: FBX-Tokenize")
        for name in ("z-up-wedge.fbx", "z-up-wedge.dae"):
            self.drop({name: (Path(__file__).parents[1] / "models" / name).read_bytes()})
            self.wait_until(lambda: self.report()["bodies"][-1]["model"].endswith(name))
        before = self.report()
        self.assertEqual({body["open_edges"] for body in before["bodies"]}, {0})

        self.press("e", control=True)
        self.wait_until((self.downloads / "kerf-pieces.zip").exists)
        with zipfile.ZipFile(self.downloads / "kerf-pieces.zip") as pieces:
            self.assertEqual(sum(name.endswith(".obj") for name in pieces.namelist()), len(before["bodies"]))
        reports = self.browser.execute_script("return reports")
        self.assertGreaterEqual(min(frames for frames, _ in reports), 2)
        self.assertRegex(str(reports), "wedge.obj.*kerf-pieces")
        self.press("s", control=True)
        self.wait_until((self.downloads / "board.kerf").exists)

        self.reload()
        after = self.report()
        self.assertEqual([b["volume"] for b in after["bodies"]], [b["volume"] for b in before["bodies"]])
        self.assertEqual(after["rail_t"], before["rail_t"])

    def test_a_picture_and_a_video_are_downloaded(self) -> None:
        self.start(size=(480, 96))
        self.load()
        self.drag((240, 20), (240, 50), (240, 80))
        self.press("v")
        video = base64.b64encode(self.download("kerf-video.webm")).decode()
        width, seconds = self.browser.execute_async_script(PLAY_TO_THE_END, video)
        self.assertEqual(width, 480)
        self.assertGreater(seconds, 0.2)
        self.press("p")
        self.assertEqual(Image.open(io.BytesIO(self.download("kerf-screenshot.png"))).size, (1920, 384))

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
        self.reload()
        self.assertEqual(self.report()["best_scores"]["halves"], score)

    def test_the_browser_keeps_its_keys(self) -> None:
        self.start(size=(640, 400))
        self.load()
        for keys, is_kerfs in [({"key": "Tab"}, False), ({"key": "F3"}, False), ({"key": "F5"}, False),
                               ({"key": "ArrowLeft", "altKey": True}, False),
                               *[({"key": key, held: True}, key == "z")
                                 for key in "+-0flpqrtwz" for held in ("ctrlKey", "metaKey")]]:
            self.assertEqual(self.browser.execute_script(IS_TAKEN, keys), is_kerfs, keys)
        self.drag((325, 110), (322, 160), (316, 220))
        self.assertEqual(self.report()["cuts"], 1)

    def test_a_track_is_saved_and_then_loaded_through_the_picker(self) -> None:
        self.start(size=(800, 600))
        self.load()
        for key in ("4", "Insert"):
            self.press(key)
        self.click("save_track")
        self.assertEqual(len(json.loads(self.download("track.json"))["knots"]), 8)
        self.press("z", control=True)
        self.browser.execute_script("picker.onclick = event => { window.picks = !event.preventDefault(); }")
        self.click("load_track")
        self.wait_until(lambda: self.browser.execute_script("return window.picks"))
        self.browser.find_element("id", "picker").send_keys(str(self.downloads / "track.json"))
        self.wait_until(lambda: len(self.report()["track"]["knots"]) == 8)

    def test_save_as_asks_for_a_name_and_messages_name_what_the_user_sees(self) -> None:
        self.start(size=(800, 600))
        self.load()
        self.click("file")
        self.click("save_as")
        self.frames(6)
        for letter in "salad":
            self.send("Input.dispatchKeyEvent", type="keyDown", key=letter, text=letter)
            self.frames(2)
        self.press("Enter")
        self.wait_for_message("salad.kerf is in your downloads.")
        self.assertTrue(self.download("salad.kerf").startswith(b'{"kerf": "board"'))

        self.click("rail_panel")
        self.click("bake")
        self.wait_for_message("rail.zip is in your downloads.")
        self.assertTrue(self.download("rail.zip"))
        self.drop({"empty.obj": "", "odd.json": '{"version": 1, "commands": [{"do": "odd"}]}'})
        self.wait_for_message("odd.json: ")
        self.assertNotIn("/", " ".join(self.report()["messages"]))

    def test_a_recording_with_the_users_model_plays_on_a_later_visit(self) -> None:
        self.start(size=(640, 400))
        self.load()
        self.drop({"wedge.obj": WEDGE})
        self.wait_until(lambda: self.report()["bodies"][-1]["model"] == "wedge.obj")
        self.click("file")
        self.click("save_recording")
        recording = json.loads(self.download("kerf-recording.json"))
        self.assertNotIn("uploads", str(recording["commands"]))
        self.press("r")
        self.reload()
        self.assertEqual(len(self.report()["bodies"]), 11)
        self.drop({"take.json": json.dumps(recording)})
        self.wait_until(lambda: self.report()["bodies"][-1]["model"] == "wedge.obj")

    def test_fingers_cut_zoom_and_press_buttons_on_a_phone(self) -> None:
        self.start("--autoplay-policy=document-user-activation-required", size=(390, 844))
        self.send("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.load()
        self.touch([(200, 330)], [(198, 400)], [(195, 450)], end="touchCancel")
        self.assertEqual(self.report()["cuts"], 0)
        self.touch([(200, 330)], [(198, 400)], [(195, 450)])
        before = self.report()
        self.assertEqual(before["cuts"], 1)
        is_sounding = "return kerf.module.SDL2.audioContext.state === 'running'"
        self.wait_until(lambda: self.browser.execute_script(is_sounding))
        self.touch([(150, 200), (250, 200)], [(100, 220), (300, 220)])
        self.touch([before["landmarks"]["file"]])
        x, y = self.report()["landmarks"]["save_as"]
        self.touch([(x, y)], [(x, y - 15)], [(x, y - 30)], [(x, y - 45)])
        self.touch([before["landmarks"]["undo"]])
        after = self.report()
        self.assertAlmostEqual(after["camera_distance"], before["camera_distance"] / 2, delta=0.02)
        self.assertLess(after["landmarks"]["save_as"][1], y - 10)
        self.assertEqual(after["cuts"], 0)

    def test_a_dense_screen_gets_all_its_pixels(self) -> None:
        self.start(size=(300, 200), density=2)
        self.load()
        self.assertEqual(self.browser.execute_script("return [canvas.width, canvas.height]"), [600, 400])

    def test_without_webgl_2_the_page_says_so(self) -> None:
        self.start("--disable-webgl2")
        self.browser.get(self.address)
        self.wait_until(lambda: "needs WebGL 2" in self.cover())
