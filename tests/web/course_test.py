"""The course in the page: its address, its controls, and writing a slicer in it."""

import json
import os
from pathlib import Path

from in_browser import SIGN, InBrowser
from selenium.webdriver import Keys
from selenium.webdriver.support.expected_conditions import alert_is_present
from selenium.webdriver.support.wait import WebDriverWait

EXERCISES = Path(__file__).parents[2] / "exercises"
AXE = Path(os.environ["KERF_CACHE"]) / "page/node_modules/axe-core/axe.min.js"
SERIOUS_FAULTS = """
    axe.run().then(({violations}) => arguments[0](violations
        .filter(({impact}) => /serious|critical/.test(impact))
        .map(({id, nodes}) => `${id}: ${nodes.map(node => node.html)}`)));
"""
# This lists what is too small for a phone, or does not fit across it.
TOO_SMALL = """
    const shown = selector => [...document.querySelectorAll(selector)].filter(one => one.checkVisibility());
    return [...shown('button').filter(one => one.offsetHeight < 44 || one.offsetWidth < 44),
            ...shown('p, li, code, text').filter(one => parseFloat(getComputedStyle(one).fontSize) < 13),
            ...shown('html').filter(one => one.scrollWidth > 390)].map(one => one.outerHTML.slice(0, 99));
"""
IS_ON_TOP = """
    const {left, top, bottom} = arguments[0].getBoundingClientRect();
    return [top + 3, bottom - 3].every(y => arguments[0].contains(document.elementFromPoint(left + 5, y)));
"""


class CourseTest(InBrowser):
    def code(self) -> str:
        stored = self.browser.execute_script("return localStorage['kerf.config.slicer.json']")
        return json.loads(stored)["code"]

    def upload(self, name: str, content: bytes, is_asked: bool = False) -> str:
        (self.downloads / name).write_bytes(content)
        self.find("#upload").send_keys(str(self.downloads / name))
        if is_asked:
            WebDriverWait(self.browser, 60).until(alert_is_present()).accept()
        self.wait_until(lambda: self.find("#upload").get_property("value") == "")
        return self.results()

    def test_the_address_names_the_step_and_only_stepping_on_finishes_a_chapter(self) -> None:
        self.start(size=(900, 500))
        self.load("#chapter=8&step=7b")
        self.go_to(2, 4)
        self.button("next").click()
        self.assertEqual(self.fragment(), "#chapter=2&step=5")
        self.reload()
        self.assertEqual(self.text_of("h1"), "Triangles that lie in the plane")
        for move, title in (self.browser.back, "2.4"), (self.browser.forward, "2.5"):
            move()
            self.wait_until(lambda: self.browser.title.startswith(title))
        self.go_to(10, 4)
        self.button("next").click()
        self.button("contents").click()
        chapters = self.browser.find_elements("css selector", "summary")
        ticked = [one.text for one in chapters if "✓" in one.text]
        self.assertEqual(ticked, ["10. Cutting by a solid ✓"])
        self.find("dialog [open] a[href$='step=2']").click()
        self.wait_until(lambda: self.browser.title.startswith("10.2"))

        self.browser.execute_script("location.hash = 'chapter=2&plane=0,0,0,nan'")
        self.wait_until(lambda: "this link cannot be opened: plane" in self.text_of("#messages"))
        self.assertEqual(self.fragment(), "#chapter=10&step=2")
        self.button("leave").click()
        self.assertEqual(self.fragment(), "")
        self.browser.back()
        self.wait_until(lambda: self.browser.title.startswith("10.2"))

    def test_a_link_with_a_plane_is_copied_or_else_shown(self) -> None:
        self.start(size=(900, 500))
        self.load("#chapter=3&step=7&plane=0%2C1%2C0%2C0.09")
        self.button("copy").click()
        self.wait_until(lambda: "The link is copied." in self.text_of("#messages"))
        copied = self.browser.execute_async_script("navigator.clipboard.readText().then(arguments[0])")
        self.assertEqual(copied, self.address + "#chapter=3&step=7&plane=0,1,0,0.09")
        self.find("#controls input").send_keys(Keys.RIGHT)
        self.wait_until(lambda: self.fragment().startswith("#chapter=3&step=7&plane=0,1,0,0.09")
                        and not self.fragment().endswith("0.09"))
        self.send("Browser.setPermission", permission={"name": "clipboard-write"}, setting="denied")
        self.browser.execute_script("window.prompt = (question, text) => { window.shown = text; }")
        self.button("copy").click()
        self.wait_until(lambda: self.browser.execute_script("return window.shown"))

    def test_a_step_is_done_by_keyboard_and_axe_finds_nothing_serious(self) -> None:
        self.start(size=(1200, 600))
        self.load("#chapter=1&step=3")
        self.type(Keys.TAB, Keys.ENTER)
        self.assertIn("The side of a triangle from which", self.text_of("article"))
        self.type(4 * Keys.TAB, Keys.ENTER)
        self.assertIn("Right.", self.text_of("#verdict"))
        self.type(5 * Keys.TAB, 5 * Keys.DOWN)
        self.assertIn("c = (3, 1, 0)", self.text_of("#values"))
        self.assertIn("clockwise, and the normal points away", self.text_of("#values"))
        self.type(Keys.TAB, Keys.RIGHT)
        self.assertEqual(self.fragment(), "#chapter=1&step=3b")

        self.browser.execute_script(AXE.read_text())
        for chapter, step, button in [(1, 3, "glossary"), (1, 5, "contents"), (2, 4, ""), (5, 3, ""),
                                      (6, 5, ""),
                                      (3, 7, ""), (9, "3b", "")]:
            self.go_to(chapter, step)
            if step == "3b":
                self.results()
                self.assertIn("fails a test", self.write_function("return 0.5"))
            self.assertEqual(self.browser.execute_async_script(SERIOUS_FAULTS), [], self.browser.title)
            if button:
                self.button(button).click()
                self.assertEqual(self.browser.execute_async_script(SERIOUS_FAULTS), [], button)
                self.type(Keys.ESCAPE)
                self.wait_until(lambda: not self.find("dialog").is_displayed())

    def test_the_course_fits_a_phone(self) -> None:
        self.start(size=(390, 844))
        self.send("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.load("#chapter=2&step=4")
        self.browser.execute_script("document.querySelector('fieldset button').click()")
        for selector in "#verdict", "#figure", "[name=next]":
            self.assertTrue(self.browser.execute_script(IS_ON_TOP, self.find(selector)), selector)
        self.button("glossary").click()
        self.touch([(200, 600)], [(200, 500)], [(200, 300)])
        self.wait_until(lambda: self.find("dialog").get_property("scrollTop") > 100)
        self.assertEqual(self.fragment(), "#chapter=2&step=4")
        self.find("dialog button").click()
        for chapter, step in (2, 4), (7, 3), (10, 5):
            self.go_to(chapter, step)
            self.assertEqual(self.browser.execute_script(TOO_SMALL), [])

    def test_a_slicer_is_written_kept_and_handed_in(self) -> None:
        self.start(size=(1000, 600))
        self.load("#chapter=1&step=9")
        self.assertIn("sign is not written yet", self.results())
        self.assertRegex(self.write_function("print('<b>'); return 1"), r"(?s)sign fails.*Yours: +1.*<b>")
        self.assertGreater(self.find("#results img").get_property("naturalWidth"), 0)
        self.assertIn("Python cannot read line", self.write_function("if "))
        self.button("clear").click()
        self.browser.switch_to.alert.accept()
        self.results()
        self.assertRegex(self.write_function(SIGN),
                         r"(?s)sign passes.*borrows 17.*pieces of this cut are right")
        self.assertIn("Pieces: 2", self.text_of("#values"))

        self.reload()
        self.assertIn("sign passes", self.results())
        first = self.browser.current_window_handle
        self.new_tab()
        self.load("#chapter=10&step=5")
        self.results()
        self.assertIn("a loop that never ends", self.write_function("while True: pass"))
        self.browser.close()
        self.browser.switch_to.window(first)
        self.button("hand-in").click()
        self.type("../Zoë =1", Keys.ENTER)
        handed_in = self.download("slicer-Zoë-1.py").decode()
        self.assertIn("while True: pass", handed_in)
        self.assertIn(SIGN, handed_in)

    def test_an_uploaded_file_is_marked_or_refused_and_a_long_run_can_be_stopped(self) -> None:
        self.start(size=(1000, 600))
        self.load("#chapter=7&step=6")
        self.results()
        solution = (EXERCISES / "solution.py").read_text()
        saved = solution.replace("\n", "\r\n").encode("utf-8-sig")
        self.assertRegex(self.upload("mine.py", saved), r"(?s)22 of 22.*Nothing is borrowed.*are right")
        self.assertIn("is not UTF-8 text", self.upload("wide.py", solution.encode("utf-16")))
        self.assertIn("larger than the limit", self.upload("long.py", 300_000 * b"#"))
        self.assertEqual(self.code(), solution)
        self.assertIn("lacks the starter's turn",
                      self.upload("a.py", saved.replace(b"def turn", b"def t"), True))

        endless = saved.replace(b"    shells = sorted(",
                                b"    while len(half) > 99: pass\r\n    shells = sorted(")
        (self.downloads / "b.py").write_bytes(endless)
        self.find("#upload").send_keys(str(self.downloads / "b.py"))
        WebDriverWait(self.browser, 60).until(alert_is_present()).accept()
        self.wait_until(lambda: "Cutting with your code" in self.text_of("#results"))
        self.button("stop").click()
        self.assertIn("You stopped it.", self.results())
