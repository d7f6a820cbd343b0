"""The rule: a tab shows what a fresh tab at its address shows, and no action loses work."""

import random
import re
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pandas as pd

from benchmarks.running import Server
from benchmarks.tab import Tab
from logreg_ui.results.sources import EXAMPLES
from logreg_ui.scene.shelf import place
from logreg_ui.views.pages import PAGES

SHOWN = (Path(__file__).parent / "shown.js").read_text("utf-8")


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(metafunc.config.getoption("walks")))


def shown(tab):
    tab.page.bring_to_front()
    tab.page.mouse.move(0, 0)
    closed = tab.page.locator("[data-testid=stExpander] details:not([open]) > summary")
    closed.evaluate_all("all => all.forEach(summary => summary.click())")
    tab.settle()
    found = tab.page.evaluate(f"(() => {{ {SHOWN}; return shown() }})()")
    return found | {"pictures": [hash(picture) for picture in found["pictures"]]}


def assert_shows_its_address(tab):
    fresh = Tab(tab.page.context.new_page()).open(tab.page.url)
    expected = shown(fresh)
    fresh.page.close()
    found = shown(tab)
    assert not tab.part("stException").count()
    assert not any(word in found["texts"][1] for word in ("NaN", "undefined", "Infinity"))
    for name, value in expected.items():
        assert found[name] == value, name


def write_files(folder):
    """Tables with other widths, labels and targets, two under one name, and a workbook."""
    random = np.random.default_rng(0)

    def table(names, target, labels, rows=60):
        frame = pd.DataFrame(random.normal(size=(rows, len(names))).round(3), columns=names)
        high = frame.iloc[:, 0] + random.normal(size=rows) > 0
        return frame.assign(**{target: np.where(high, *labels)})

    (folder / "other").mkdir()
    wide = table(list("abcde"), "label", ("M", "B")).assign(ward=random.choice(["x", "y", "z"], 60))
    tables = {
        "two.csv": table(["dose", "age"], "ill", ("yes", "no")),
        "other/two.csv": table(["height", "mass"], "y", (1, 0)),
        "wide.csv": wide[["label", "ward", *"abcde"]],
    }
    tables["three.csv"] = table(["u", "v"], "kind", ("a", "b")).assign(kind=[*"abc"] * 20)
    tables["counts.csv"] = pd.DataFrame({"dose": [1, 2, 4, 8], "n": 20, "died": [2, 7, 9, 17]})
    for name, frame in tables.items():
        frame.to_csv(folder / name, index=False)
    with pd.ExcelWriter(folder / "book.xlsx") as book:
        table(["u", "v"], "class", ("cat", "dog")).to_excel(book, sheet_name="Pets", index=False)
        table(["p", "q", "r"], "class", ("up", "down")).to_excel(
            book, sheet_name="Days", index=False
        )
    return [folder / name for name in (*tables, "book.xlsx")]


class Walk:
    """Steps go to where they can be taken, so that few are wasted."""

    def __init__(self, tab, server, files, seed):
        self.tab, self.page, self.server, self.files = tab, tab.page, server, files
        self.dice, self.sidebar = random.Random(seed), tab.part("stSidebar")
        self.first = tab.page.evaluate("navigation.currentEntry.index")

    def some(self, locator):
        """One of the matches, if there is any."""
        return self.dice.sample(locator.all(), min(locator.count(), 1))

    def pick_option(self, boxes):
        for box in self.some(boxes):
            self.tab.open_list(box)
            self.some(self.page.get_by_role("option"))[0].click()

    def turn_the_page(self):
        page = self.dice.choice([*PAGES, *[PAGES[0]] * 5])
        self.tab.go(page.group, page.title)

    def find_the_data_controls(self):
        if self.tab.scene.lesson:
            self.tab.press("Leave the lesson")
        if not self.sidebar.locator("input[type=file]").count():
            self.tab.go("Explore", "Playground")

    def upload(self):
        self.find_the_data_controls()
        self.tab.upload(self.dice.choice(self.files))

    def choose_data(self):
        self.find_the_data_controls()
        if self.dice.random() < 0.5:
            self.tab.choose("Data", self.dice.choice(list(EXAMPLES.values())))
        else:
            self.pick_option(self.page.get_by_role("combobox", name="Data", exact=True))

    def change_a_role(self):
        if self.dice.random() < 0.5:
            self.tab.go("Your table", "Data")
        names = re.compile("^(Role|Positive class$|Target|Across|Reference|Classes|Or merge)")
        self.pick_option(self.page.get_by_role("combobox", name=names))

    def change_the_sheet(self):
        self.find_the_data_controls()
        self.tab.upload(self.files[-1])
        self.tab.go("Your table", "Data")
        self.pick_option(self.page.get_by_role("combobox", name="Sheet"))

    def move_a_sidebar_slider(self):
        for slider in self.some(self.sidebar.get_by_role("slider")):
            slider.press(self.dice.choice(["ArrowLeft", "ArrowRight"]))
            self.page.wait_for_timeout(300)  # Streamlit's own pause before it sends the value

    def use_a_live_control(self):
        passing = (
            ".ll-saves *, .ll-play, .ll-downloads *, .ll-term, .ll-lesson *, [aria-description]"
        )
        usable = f":is(button, input, select):enabled:not({passing}):visible"
        for control in self.some(self.page.locator(f".ll-view {usable}")):
            if control.get_attribute("class") == "ll-opener":
                control.click()
                self.tab.frame()
                control = self.some(self.page.locator(f":popover-open {usable}"))[0]
            if (kind := control.get_attribute("type")) == "range":
                control.press(self.dice.choice(["Home", "End", "PageUp"]))
            elif kind is None:
                control.select_option(index=self.dice.randrange(control.locator("option").count()))
            elif kind == "text":
                control.fill(self.dice.choice(["0", "1", "-3", "1e-9", "1e20", "0.02"]))
                control.press("Enter")
                control.blur()
            else:
                control.click()
            self.page.keyboard.press("Escape")

    def pin(self):
        self.tab.go("Explore", "Playground")
        for button in self.some(self.page.locator(".ll-pin:enabled")):
            button.click()

    def draw_another_class(self):
        self.tab.go("Explore", "Playground")
        for kit in self.some(self.page.get_by_role("button", name=re.compile(" tool$"))):
            kit.click()
            for button in self.some(self.page.locator("button:enabled", has_text="Add a class")):
                button.click()
            self.page.keyboard.press("Escape")
            self.draw()

    def balance_or_spare(self):
        self.find_the_data_controls()
        self.tab.go("Your table", self.dice.choice(["Data", "Evaluate"]))
        switches = self.tab.part("stMain").get_by_text(re.compile("^(Never penalise|Balance the)"))
        for switch in self.some(switches):
            switch.click()

    def present(self):
        for door in self.some(self.page.locator(".ll-door:visible")):
            door.click()
            self.page.keyboard.press("ArrowRight")
            self.tab.settle()
            assert_shows_its_address(self.tab)
            self.tab.press("Leave")

    def draw(self):
        stages = self.page.locator(".ll-stage.ll-free:visible")
        if not stages.count():
            self.tab.go("Explore", "Playground")
        for stage in self.some(stages):
            self.tab.hold(stage, *([self.dice.uniform(0.2, 0.8) for _ in "xy"] for _ in range(2)))
            self.tab.release()

    def start_a_lesson(self):
        self.tab.go("Learn", "Lessons")
        self.tab.press(f"Start lesson {self.dice.randint(1, 14)}")
        self.answer()
        for button in self.some(self.page.locator("button:enabled:text-is('Next'):visible")):
            button.click()

    def answer(self):
        for choice in self.some(self.page.locator(".ll-lesson [type=radio]:enabled")):
            choice.check()
        for field in self.some(self.page.locator(".ll-lesson [type=text]:enabled")):
            field.fill("0.3")
        for button in self.some(self.page.locator(".ll-lesson [type=submit]:visible")):
            button.click()
        self.tab.settle()

    def change_the_analysis(self):
        self.find_the_data_controls()
        self.tab.go("Your table", self.dice.choice(["Data", "Evaluate"]))
        for button in self.some(self.page.get_by_role("button", name=re.compile("^(Add|Remove) "))):
            button.click()
        for slider in self.some(self.page.get_by_role("slider", name="Hold out")):
            slider.press(self.dice.choice(["Home", "PageUp", "End"]))
            self.page.wait_for_timeout(300)  # Streamlit's own pause before it sends the value

    def go_back(self):
        if self.page.evaluate("navigation.currentEntry.index") > self.first:
            self.page.go_back()

    def reload(self):
        scene = self.tab.scene
        self.page.reload()
        self.tab.settle()
        assert self.tab.scene == scene

    def restart(self):
        scene = self.tab.scene
        self.server.stop()
        self.page.get_by_text("The server is not answering").wait_for()
        self.server.start()
        self.tab.settle()
        assert self.tab.scene == scene


STEPS = {
    Walk.turn_the_page: 4,
    Walk.upload: 3,
    Walk.choose_data: 3,
    Walk.change_a_role: 3,
    Walk.change_the_sheet: 1,
    Walk.move_a_sidebar_slider: 2,
    Walk.use_a_live_control: 4,
    Walk.draw: 4,
    Walk.draw_another_class: 2,
    Walk.balance_or_spare: 2,
    Walk.pin: 2,
    Walk.present: 1,
    Walk.start_a_lesson: 1,
    Walk.change_the_analysis: 2,
    Walk.go_back: 3,
    Walk.reload: 2,
    Walk.restart: 1,
}
RETURNING = Walk.upload, Walk.choose_data


def test_after_any_walk_a_tab_shows_its_address_and_has_lost_no_work(
    visitor, tmp_path, request, seed
):
    with Server() as server:
        tab = visitor().open(server.url)
        walk, left, round_ = Walk(tab, server, write_files(tmp_path), seed), {}, []
        for count in range(request.config.getoption("steps")):
            if not round_:  # so that even a short walk tries every kind of step
                round_ = [step for step, times in STEPS.items() for _ in range(times)]
                walk.dice.shuffle(round_)
            step, before = round_.pop(), tab.scene
            left[place(before)] = before
            print(count, step.__name__, urlsplit(tab.page.url).path, repr(place(before)))
            step(walk)
            tab.settle()
            if step in RETURNING and not before.lesson and (earlier := left.get(place(tab.scene))):
                assert (tab.scene.drawing, tab.scene.roles) == (earlier.drawing, earlier.roles)
            if count % 2:
                assert_shows_its_address(tab)
        assert "Traceback" not in server.log.read_text()
