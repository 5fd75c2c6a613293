"""Each way in which the page could lose work. These only do what a user can: nothing is flushed by hand."""

import base64
import random
from pathlib import Path
from typing import Any

from in_browser import WEDGE, InBrowser
from selenium.common.exceptions import WebDriverException

RELEASE = Path(__file__).parent.parent / "release" / "v1"
SMALL = (480, 300)
ACROSS_THE_MELON = (245, 70), (242, 120), (237, 160)
CUBE_SCENE = '{"version": 1, "commands": [{"do": "show", "model": "cube"}]}'
WEDGE_SCENE = '{"version": 1, "commands": [{"do": "show", "model": "wedge.obj"}]}'
# This lays files out as Emscripten's IDBFS did for Kerf 0.2.
STORE_AS_RELEASE_0_2 = """
    const [files, done] = arguments, request = indexedDB.open('/config', 21);
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore('FILE_DATA'), timestamp = new Date(2026, 0, 5);
        store.put({timestamp, mode: 0o40777}, '/config/autosaves');
        for (const [name, text] of Object.entries(files)) {
            const contents = Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
            store.put({timestamp, mode: 0o100666, contents}, `/config/${name}`);
        }
    };
    request.onsuccess = () => done(request.result.close());
"""
# A transaction that never ends holds up all later ones, as a slow disk would.
STALL_THE_DATABASE = """
    const done = arguments[0], request = indexedDB.open('kerf');
    request.onsuccess = () => {
        const store = request.result.transaction('records', 'readwrite').objectStore('records');
        const spin = () => { store.get('').onsuccess = spin; };
        done(spin());
    };
"""


class StorageTest(InBrowser):
    def state(self) -> Any:
        report = self.report()
        return report["cuts"], [(body["model"], body["volume"]) for body in report["bodies"]]

    def open_scene(self, files: dict[str, str | bytes], model: str) -> None:
        self.drop(files)
        self.wait_until(lambda: [body["model"] for body in self.report()["bodies"]] == [model])

    def test_the_last_cut_outlives_a_reload_back_and_a_closed_tab(self) -> None:
        self.start(size=SMALL)
        self.load()
        self.drag(*ACROSS_THE_MELON)
        self.reload()
        self.assertEqual(self.report()["cuts"], 1)

        self.drag((120, 125), (240, 128), (380, 131))
        self.browser.back()
        self.browser.get(self.address)
        self.wait_for_start()
        self.assertEqual(self.report()["cuts"], 2)

        first = self.browser.current_window_handle
        second = self.new_tab()
        self.browser.switch_to.window(first)
        self.drag((120, 175), (240, 178), (380, 175))
        self.browser.close()
        self.browser.switch_to.window(second)
        self.load()
        self.assertEqual(self.report()["cuts"], 3)

    def test_a_cut_outlives_a_reload_that_comes_before_the_database_has_it(self) -> None:
        self.start(size=SMALL)
        self.load()
        self.browser.execute_async_script(STALL_THE_DATABASE)
        self.drag(*ACROSS_THE_MELON)
        self.reload()
        self.assertEqual(self.report()["cuts"], 1)

    def test_reset_open_and_scene_are_saved_as_the_first_act_of_a_visit(self) -> None:
        self.start(size=SMALL)
        self.load()
        whole = self.state()
        self.drag(*ACROSS_THE_MELON)
        self.reload()
        self.press("r")
        self.frames(1)
        self.reload()
        self.assertEqual(self.state(), whole)
        self.assertEqual(self.report()["earlier_boards"], 1)

        self.drop({"old.kerf": (RELEASE / "board.kerf").read_bytes()})
        self.wait_until(lambda: len(self.report()["bodies"]) == 3)
        self.reload()
        self.assertEqual(len(self.report()["bodies"]), 3)

        self.click("file")
        self.click("scene")
        x, y = self.report()["landmarks"]["scene"]
        self.drag((x, y + 20))
        self.wait_until(lambda: len(self.report()["bodies"]) != 3)
        opened = self.state()
        self.reload()
        self.assertEqual(self.state(), opened)

        self.click("file")
        self.click("earlier_board")
        self.wait_until(lambda: self.report()["cuts"] == 1)

    def test_two_tabs_keep_their_own_boards_and_share_progress_scores_and_settings(self) -> None:
        self.start(size=SMALL)
        self.load()
        first = self.browser.current_window_handle
        self.open_scene({"cube.json": CUBE_SCENE}, "cube")
        second = self.new_tab()
        self.load()
        self.drag((100, 150), (240, 155), (400, 160))
        halves = self.state()
        self.browser.execute_script("location.hash = 'chapter=2&step=3'")
        self.wait_until(lambda: self.report().get("step") == 3)
        self.press("Escape")
        for button in ("play", "endless"):
            self.click(button)

        def swipe_scores() -> int:
            self.drag((60, 200), (420, 200), (60, 120), (420, 120))
            return int(self.report()["score"])

        self.wait_until(swipe_scores)
        score = self.report()["score"]

        self.browser.switch_to.window(first)
        self.press("m")
        for x in (220, 260):
            self.drag((x, 50), (x, 150), (x + 5, 270))
        slices = self.state()
        self.reload()
        self.assertEqual(self.state(), slices)

        self.browser.switch_to.window(second)
        self.reload()
        self.assertEqual(self.state(), halves)
        self.assertNotEqual(halves, slices)
        self.assertGreaterEqual(self.report()["best_scores"]["endless"], score)
        self.assertTrue(self.report()["muted"])
        self.press("c")
        self.assertEqual((self.report()["chapter"], self.report()["step"]), (2, 3))

    def test_another_model_of_the_same_name_leaves_the_first_alone(self) -> None:
        self.start(size=SMALL)
        self.load()
        self.drop({"wedge.obj": WEDGE})
        self.wait_until(lambda: len(self.report()["bodies"]) == 12)
        self.drop({"start.json": WEDGE_SCENE.replace("wedge.obj", "../../1/files/wedge.obj")})
        self.wait_until(lambda: len(self.report()["bodies"]) == 1)
        first = self.state()
        self.reload()
        self.drop({"wedge.obj": WEDGE.replace("v 0 2 0", "v 0 1 0")})
        self.wait_until(lambda: len(self.report()["bodies"]) == 2)
        self.assertNotEqual(self.state()[1][1], first[1][0])
        self.press("r")
        self.assertEqual(self.state(), first)

    def test_full_storage_is_told_and_the_work_is_saved_once_there_is_room(self) -> None:
        self.start(size=SMALL)
        self.send("Page.addScriptToEvaluateOnNewDocument",
                  source="(navigator.storage ?? {}).persist = async () => window.hasAsked = true")
        origin = self.address.rstrip("/")
        self.send("Storage.overrideQuotaForOrigin", origin=origin, quotaSize=1_000_000)
        self.load()
        self.drag(*ACROSS_THE_MELON)
        self.wait_until(lambda: "storage for this site is full" in self.report()["save_problem"])
        self.assertTrue(self.browser.execute_script("return window.hasAsked"))
        self.click("save_elsewhere")
        self.assertTrue(self.download("board.kerf"))

        self.drag((120, 125), (240, 128), (380, 131))
        self.wait_until(lambda: self.report()["save_problem"])
        self.send("Storage.overrideQuotaForOrigin", origin=origin)
        self.wait_until(lambda: not self.report()["save_problem"])
        self.reload()
        self.assertEqual(self.report()["cuts"], 2)

    def test_what_release_0_2_stored_opens(self) -> None:
        self.start(size=SMALL)
        self.browser.get(self.address + "kerf.svg")  # This reaches the site's storage without starting Kerf.
        files = {name: RELEASE / name for name in ("settings.json", "scores.json", "progress.json")}
        files["autosaves/2026-01-05-101500-1a2b.kerf"] = RELEASE / "own-files-board-1.kerf"
        self.browser.execute_async_script(
            STORE_AS_RELEASE_0_2,
            {name: base64.b64encode(file.read_bytes()).decode() for name, file in files.items()})
        self.browser.get_log("browser")  # A picture has no icon, which the browser complains of.
        self.load()
        report = self.report()
        self.assertEqual((report["cuts"], len(report["bodies"])), (3, 5))
        self.assertEqual((report["muted"], report["best_scores"]["halves"]), (True, 76))
        self.press("m")
        self.press("c")
        self.assertEqual((self.report()["chapter"], self.report()["step"]), (3, 4))
        self.reload()
        self.assertEqual((self.report()["muted"], self.report()["earlier_boards"]), (False, 1))

    def kill_the_tab(self) -> None:
        killed = self.browser.current_window_handle
        spare = self.new_tab()
        self.browser.switch_to.window(killed)
        with self.assertRaises(WebDriverException):
            self.send("Page.crash")
        self.browser.switch_to.window(spare)
        self.send("Target.closeTarget", targetId=killed)
        self.load()

    def test_no_action_is_lost_to_reloads_and_kills_at_random(self) -> None:
        self.start(size=SMALL)
        self.load()
        self.open_scene({"cube.json": CUBE_SCENE}, "cube")
        choose = random.Random(5)
        states = set()
        for _ in range(10):
            for _ in range(choose.randint(1, 4)):
                action = choose.choice(["z", "y", "r", "cut", "cut", "cut", "cut"])
                if action == "cut":
                    x = choose.randint(200, 280)
                    self.drag((x, 50), (x, 150), (x + choose.randint(-30, 30), 270))
                else:
                    self.press(action, control=action != "r")
            before = self.state()
            states.add(str(before))
            choose.choice([self.reload, self.reload, self.load, self.kill_the_tab])()
            self.assertEqual(self.state(), before)
        self.assertGreater(len(states), 5)
