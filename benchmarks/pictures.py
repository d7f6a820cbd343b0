"""Retakes the pictures in docs/."""

import io

from PIL import Image

from benchmarks.running import ROOT, Server, chromium
from benchmarks.tab import Tab

FRAMES = 20


def main() -> None:
    with Server() as server, chromium() as browser:
        tab = Tab(browser.new_page(viewport={"width": 1366, "height": 768})).open(server.url)
        tab.page.screenshot(path=ROOT / "docs" / "playground.png")
        frames = []
        tab.hold(tab.slider(), (0.1,), (0.1,))
        for step in range(FRAMES):
            tab.page.mouse.move(*tab.spot(tab.slider(), 0.1 + 0.75 * step / (FRAMES - 1)))
            tab.frame()
            frame = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
            frames.append(frame.crop((258, 50, 1366, 760)).quantize(128, Image.Quantize.FASTOCTREE))
    pauses = [1500, *[220] * (FRAMES - 2), 1500]
    file = ROOT / "docs" / "playground.gif"
    frames[0].save(file, save_all=True, append_images=frames[1:], duration=pauses, loop=0)


if __name__ == "__main__":
    main()
