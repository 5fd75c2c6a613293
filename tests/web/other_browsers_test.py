"""One visit each in Firefox and in WebKit, which is Safari's engine, with only what any WebDriver can do."""

import os
import shutil

from in_browser import SIGN, InBrowser
from selenium import webdriver

# Safari opens a picker only while the user's own event is being handled.
WATCH_PICKER = """
    for (const type of ['mouseup', 'touchend']) {
        addEventListener(type, event => { window.release = event; }, true);
    }
    picker.onclick = event => {
        event.preventDefault();
        window.picked = {isInEvent: release.eventPhase !== 0};
    };
"""


class OtherBrowsersTest(InBrowser):
    def tearDown(self) -> None:
        self.assertFalse(self.find("#cover").is_displayed(), self.cover())

    def drag(self, *points: tuple[float, float]) -> None:
        actions = webdriver.ActionChains(self.browser, duration=0)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*map(int, points[0])).pointer_down()
        for x, y in points[1:]:
            mouse.move_to_location(int(x), int(y))
        mouse.pointer_up()
        actions.perform()

    def visit(self, browser: webdriver.Remote) -> None:
        self.browser = browser
        self.addCleanup(browser.quit)
        browser.set_script_timeout(120)
        browser.set_window_size(960, 620)
        self.serve()
        self.load("#chapter=1&step=9")
        self.results()
        self.assertRegex(self.write_function(SIGN), r"(?s)sign passes.*pieces of this cut are right")
        self.go_to(3, 4)
        handle = self.find(".handle")
        webdriver.ActionChains(browser, duration=0).drag_and_drop_by_offset(handle, 0, -150).perform()
        self.assertIn("It turns left", self.text_of("#values"))
        self.assertNotIn("a = (1, 2)", self.text_of("#values"))

        self.button("leave").click()
        self.frames()
        x, y = browser.execute_script("return [innerWidth / 2, innerHeight / 2]")
        self.drag((x + 8, 0.6 * y), (x + 4, y), (x, 1.1 * y))
        self.wait_until(lambda: self.report()["cuts"] == 1)
        self.assertGreater(self.share_of_rind(), 0.01)
        browser.execute_script(WATCH_PICKER)
        self.click("file")
        self.click("open")
        self.wait_until(lambda: browser.execute_script("return window.picked"))
        self.assertEqual(browser.execute_script("return picked"), {"isInEvent": True})

        self.reload()
        self.assertEqual(self.report()["cuts"], 1)

    def test_firefox(self) -> None:
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        options.set_preference("webgl.force-enabled", True)
        service = webdriver.firefox.service.Service(shutil.which("geckodriver"), log_path=os.devnull)
        self.visit(webdriver.Firefox(options=options, service=service))

    def test_webkit(self) -> None:
        self.visit(webdriver.WebKitGTK(executable_path=shutil.which("WebKitWebDriver")))
