"""Record the README's animation from the real dashboard: `python -m assets.record`."""

import io
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from tests.browser.rig import chromium, follow_menu, serve, settle

SIZE, WIDTH = {"width": 1366, "height": 768}, 1100
ARROW = np.array([(0, 0), (0, 24), (6, 19), (10, 28), (14, 26), (10, 17), (18, 17)])
FRAME_MS = 90


class Film:
    def __init__(self, page):
        self.page, self.pointer, self.frames, self.times = page, None, [], []

    def shoot(self, ms=FRAME_MS):
        self.page.wait_for_timeout(60)
        frame = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        if self.pointer is not None:  # a screenshot leaves the pointer out
            ImageDraw.Draw(frame).polygon((ARROW + self.pointer).ravel().tolist(), "black", "white", 2)
        self.frames.append(frame.resize((WIDTH, WIDTH * frame.height // frame.width), Image.Resampling.LANCZOS))
        self.times.append(ms)

    def drag(self, element, *stops, steps=9):
        """Drag through these places, given as shares of the element's size, and rest at each."""
        box = element.bounding_box()
        places = np.array(stops) * [box["width"], box["height"]] + [box["x"], box["y"]]
        self.page.mouse.move(*places[0])
        self.page.mouse.down()
        for start, end in pairwise(places):
            for self.pointer in np.linspace(start, end, steps):
                self.page.mouse.move(*self.pointer)
                self.shoot()
            self.times[-1] = 1100
        self.page.mouse.up()
        settle(self.page)

    def click(self, element, across, down):
        box = element.bounding_box()
        self.pointer = np.array([box["x"] + across * box["width"], box["y"] + down * box["height"]])
        self.page.mouse.click(*self.pointer)
        settle(self.page)
        self.shoot(1800)

    def save(self, path):
        sheet = Image.fromarray(np.vstack(self.frames[::6]))
        palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.times, loop=0)


def main():
    with serve() as (url, _), chromium() as browser:
        page = browser.new_page(viewport=SIZE, color_scheme="light")
        page.goto(url)
        settle(page)
        film = Film(page)
        film.shoot(1500)
        film.drag(page.get_by_test_id("plane"), (0.555, 0.32), (0.27, 0.3), (0.61, 0.41))
        film.drag(page.get_by_test_id("c-slider"), (0.98, 0.5), (0.3, 0.5), steps=14)
        follow_menu(page, "Research", "Rows")
        page.get_by_text("The map (t-SNE)").wait_for(timeout=120_000)
        settle(page)
        film.pointer = None
        film.shoot(2000)
        film.click(page.get_by_test_id("rows-map"), 0.48, 0.86)
        film.drag(page.get_by_test_id("c-slider"), (0.98, 0.5), (0.3, 0.5), steps=10)
        follow_menu(page, "Learn", "Basics")
        film.drag(page.get_by_test_id("witness-2").get_by_role("slider").first, (0.1, 0.5), (0.7, 0.5), steps=12)
        follow_menu(page, "Rich labels", "Label noise")
        film.drag(page.get_by_test_id("noise-slider"), (0.01, 0.5), (0.85, 0.5), steps=14)
        film.save(Path(__file__).with_name("tour.gif"))


if __name__ == "__main__":
    main()
