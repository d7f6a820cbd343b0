"""One browser tab on the app, and the things that a user does in it."""

import hashlib
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Locator, Page

from logreg_ui.scene import links
from logreg_ui.scene.state import Scene

IDLE = """() => document.querySelector("[data-test-script-state=notRunning]")
  && document.querySelector("link[rel=stylesheet][href*=live-]") &&
  location.search
  && !document.querySelector(".ll-away")
  && document.querySelectorAll(".stBidiComponent:not(.st-key-aside *)").length
    === 2 + document.querySelectorAll(".ll-view[aria-busy=false]").length"""
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page

    def open(self, url: str) -> "Tab":
        self.page.goto(url)
        self.settle()
        return self

    def settle(self) -> None:
        """Wait until the server has answered, and nothing has stirred for a moment."""
        for _ in range(2):
            self.page.wait_for_timeout(130)
            self.page.wait_for_function(IDLE, timeout=60_000)
        self.frame()

    def frame(self) -> None:
        self.page.evaluate(NEXT_FRAME)

    @property
    def scene(self) -> Scene:
        """As the address bar holds it."""
        url = urlsplit(self.page.url)
        return links.decode(url.fragment or url.query)

    def part(self, name: str) -> Locator:
        return self.page.get_by_test_id(name)

    def text(self, name: str = "stMain") -> str:
        return self.part(name).inner_text()

    def spot(self, name: str | Locator, across: float, down: float = 0.5) -> tuple[float, float]:
        """A place on a panel's plot, or on any part, given as shares of its width and height."""
        part = self.part(name).locator(".ll-stage") if isinstance(name, str) else name
        part.scroll_into_view_if_needed()
        box = part.bounding_box()
        if box is None:
            raise LookupError(f"{name} is not visible")
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def control(self, role: Any, name: str | re.Pattern[str]) -> Locator:
        """If it is in a closed menu, that is opened."""
        found = self.page.get_by_role(role, name=name, exact=True)
        hidden = self.page.locator(".ll-popover").get_by_role(
            role, name=name, exact=True, include_hidden=True
        )
        if not found.count() and hidden.count():
            hidden.first.locator("xpath=ancestor::*[@popover]/preceding-sibling::button").click()
            self.frame()
        return found

    def slider(self, name: str = "λ") -> Locator:
        return self.control("slider", name)

    def hold(self, name: str | Locator, start: tuple[float, ...], end: tuple[float, ...]) -> None:
        """Drag from `start` to `end`, and keep the button down."""
        self.page.mouse.move(*self.spot(name, *start))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(name, *end), steps=8)
        self.frame()

    def release(self) -> None:
        self.page.mouse.up()
        self.settle()

    def press(self, name: str) -> None:
        self.control("button", re.compile(rf"(^|\s){re.escape(name)}$")).click()
        self.settle()

    def type(self, name: str, text: str) -> None:
        field = self.control("textbox", name)
        field.fill(text)
        field.press("Enter")
        self.settle()

    def open_list(self, box: Locator) -> None:
        box.scroll_into_view_if_needed()
        self.frame()  # a list closes when the page scrolls
        box.click()
        self.page.get_by_role("option").first.wait_for()

    def choose(self, label: str, option: str) -> None:
        self.open_list(self.page.get_by_role("combobox", name=label).first)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(option)
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def upload(self, file: Path, where: str = "stSidebar") -> None:
        self.part(where).locator("input[type=file]").set_input_files(file)
        self.page.wait_for_function(
            "ref => location.href.includes(ref) || /cannot be used/.test(document.body.innerText)",
            arg=hashlib.sha256(file.read_bytes()).hexdigest()[:32],
            timeout=120_000,
        )
        self.settle()

    def go(self, group: str, title: str) -> None:
        self.part("stHeader").get_by_text(group, exact=True).last.click()
        self.part("stTopNavDropdownLink").filter(has_text=title).click()
        self.page.wait_for_function("title => document.title.startsWith(title)", arg=title)
        self.settle()

    def download(self, name: str, exact: bool = False) -> Path:
        with self.page.expect_download(timeout=120_000) as waiting:
            self.page.get_by_role("button", name=name, exact=exact).click()
        return waiting.value.path()

    def save(self, panel: str, kind: str) -> Path:
        self.part(panel).get_by_role("button", name="Save").click()
        return self.download(kind)

    def readout(self) -> str:
        """With the equation and the code, whether or not they are unfolded."""
        return self.part("readout").text_content() or ""

    def tip(self, panel: str) -> str:
        self.frame()
        return "".join(self.part(panel).locator(".ll-tip:visible").all_inner_texts())

    def picture(self, name: str) -> Any:
        """The pixels of a panel's canvas layers."""
        return self.part(name).evaluate(
            "stage => [...stage.querySelectorAll('canvas')].map(layer => layer.toDataURL()).join()"
        )
