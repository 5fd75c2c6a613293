"""Tries the three.js example in Chromium, as Vite has built it from the packed tarball."""
import io

from PIL import Image, ImageChops
from in_browser import InBrowser


class ExampleTest(InBrowser):
    def cover(self) -> str:
        return str(self.browser.execute_script("return document.querySelector('output').value"))

    def picture(self) -> Image.Image:
        self.frames()
        return Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")

    def brown_in(self, box: tuple[int, int, int, int]) -> int:
        pixels = self.picture().crop(box).getdata()
        return sum(red > 1.8 * blue and green > 1.2 * blue for red, green, blue in pixels)

    def test_a_walking_character_and_a_prop_are_sliced_and_fall(self) -> None:
        self.start(size=(640, 400))
        self.browser.get(self.address)
        self.wait_until(lambda: self.cover() == "2 bodies", 60)
        head = (180, 85, 300, 140)
        self.assertGreater(self.brown_in(head), 500)
        first = self.picture()
        self.wait_until(lambda: ImageChops.difference(first, self.picture()).getbbox(), 10)

        self.drag((445, 140), (435, 320))
        self.assertEqual(self.cover(), "3 bodies")
        self.drag((160, 150), (320, 260))
        self.assertGreater(int(self.cover().split()[0]), 3)
        self.wait_until(lambda: self.brown_in(head) == 0, 30)
        self.assertGreater(self.brown_in((0, 140, 640, 400)), 1000)
