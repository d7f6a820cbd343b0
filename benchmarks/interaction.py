"""Each interaction timed in a real browser, beside the baseline app."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import pandas as pd
from playwright.sync_api import Browser

from benchmarks.problems import many_classes, synthetic
from benchmarks.running import BASELINE, ROOT, Server, chromium
from benchmarks.tab import NEXT_FRAME, Tab
from logreg_core import fit_path

SCENE = "?data=moons&rows=300&degree=3&penalty=elastic&lambda=0.003&v=1"
OURS = "document.querySelector('.ll-equation')?.textContent"
AXES = "document.querySelectorAll('.xtitle').length == 4"
THEIRS = """(titles => titles.length == 3 && new Set(titles).size == 1 && titles[0])(
  [...document.querySelectorAll('.gtitle')].map(title => title.textContent))"""
# From the next key or click, to the frame after the one in which the plots have changed.
STOPWATCH = """() => { const read = () => READ, before = read();
  window.lap = new Promise((done, fail) => {
    let began;
    setTimeout(() => fail(new Error("the plots never changed")), 60_000);
    for (const kind of ["keydown", "pointerdown"])
      addEventListener(kind, event => { began = event.timeStamp }, {once: true, capture: true});
    const look = () => requestAnimationFrame(
      began && read() && read() != before ? () => done(performance.now() - began) : look);
    look();
  }) }"""
SWEEP = """async input => {
  const frames = 120, began = performance.now();
  for (let i = 0; i < frames; i++) {
    input.value = +input.min + (input.max - input.min) * (i % 60) / 60;
    input.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  const each = (performance.now() - began) / frames;
  input.dispatchEvent(new Event("change"));
  return each }"""


def new_tab(browser: Browser) -> Tab:
    return Tab(browser.new_page(viewport={"width": 1366, "height": 768}))


def lap(tab: Tab, read: str, act: Callable[[], object]) -> float:
    tab.page.evaluate(STOPWATCH.replace("READ", read))
    act()
    milliseconds = float(tab.page.evaluate("window.lap"))
    tab.page.wait_for_timeout(500)
    return milliseconds


def stepping(tab: Tab, read: str, slider: str, count: int = 5) -> float:
    """Each step asks for something that has not been computed yet."""
    control = tab.page.get_by_role("slider", name=slider).first
    return median(lap(tab, read, partial(control.press, "ArrowRight")) for _ in range(count))


def first_view(browser: Browser, url: str, read: str) -> float:
    """In a browser with an empty cache."""
    times = []
    for _ in range(3):
        tab = new_tab(browser)
        tab.page.goto(url, wait_until="commit")
        tab.page.wait_for_function(read)
        tab.page.evaluate(NEXT_FRAME)
        times.append(float(tab.page.evaluate("performance.now()")))
        tab.page.close()
    return median(times)


def against_baseline(browser: Browser, url: str) -> None:
    with Server(BASELINE, PYTHONPATH=str(ROOT)) as baseline:
        theirs = {"first": first_view(browser, baseline.url, THEIRS)}
        tab = new_tab(browser)
        tab.page.goto(baseline.url)
        tab.page.wait_for_function(THEIRS)
        theirs |= {name: stepping(tab, THEIRS, name) for name in ("λ", "Seed", "Mix", "Degree")}
        tab.page.close()

    first, axes = (first_view(browser, url + SCENE, read) for read in (OURS, AXES))
    tab = new_tab(browser).open(url + SCENE)
    spots = [tab.spot("boundary", 0.2 + 0.1 * i, 0.05) for i in range(7)]
    buttons = [tab.page.get_by_role("button", name=name) for name in ("L1", "L2")]
    rows = [
        (
            "a stroke",
            median(lap(tab, OURS, partial(tab.page.mouse.click, *at)) for at in spots),
            theirs["Seed"],
        ),
        ("a move of the mix", stepping(tab, OURS, "Mix"), theirs["Mix"]),
        (
            "another penalty",
            median(lap(tab, OURS, button.click) for button in buttons),
            theirs["Mix"],
        ),
        ("another degree", stepping(tab, OURS, "Degree"), theirs["Degree"]),
    ]
    times = []
    for example in ("XOR", "Circles", "Spiral"):
        tab.page.get_by_role("combobox", name="Data").click()
        times.append(lap(tab, OURS, tab.page.get_by_role("option", name=example, exact=True).click))
    rows += [
        ("dragging λ, each picture", tab.slider().evaluate(SWEEP), theirs["λ"]),
        ("another example", median(times), theirs["Seed"]),
        ("first view of a link", first, theirs["first"]),
        ("the same, until the axes are drawn", axes, theirs["first"]),
    ]
    tab.page.close()
    print("| action | ours, ms | baseline, ms | ratio |\n|---|---|---|---|")
    for name, ours, other in rows:
        print(f"| {name} | {ours:,.0f} | {other:,.0f} | {other / ours:.1f}× |")


def write_table(folder: str, rows: int, columns: int, classes: int = 2) -> Path:
    X, y = (
        synthetic(rows, columns, 0.3, 11)
        if classes == 2
        else many_classes(rows, columns, classes, 0.3, 11)
    )
    file = Path(folder, f"{rows}x{columns}.csv")
    pd.DataFrame(X).add_prefix("x").assign(y=y.astype(int)).to_csv(
        file, index=False, float_format="%.5f"
    )
    return file


def frame_rates(browser: Browser, url: str, folder: str) -> None:
    pages = [("Explore", "Playground"), ("Explore", "Compare"), ("Your table", "Evaluate")]
    pages += [("Your table", "Weights"), ("Learn", "Geometry"), ("Learn", "Descent")]
    pages += [("Learn", "By hand"), ("Learn", "Why the sigmoid")]
    print(f"\n| frames a second | {' | '.join(title for _, title in pages)} |\n|{'---|' * 9}")
    tables = {
        "300 × 9": None,
        "100,000 × 30": write_table(folder, 100_000, 30),
        "100 × 2,000": write_table(folder, 100, 2000),
        "1,000 × 10, 3 classes": write_table(folder, 1000, 10, 3),
        "4,000 × 10, 20 classes": write_table(folder, 4000, 10, 20),
    }
    for name, file in tables.items():
        tab, cells = new_tab(browser).open(url + SCENE), []
        if file:
            tab.upload(file)
        for group, title in pages:
            tab.go(group, title)
            rates = []
            for control in ("Step" if title == "Descent" else "λ", "Threshold"):
                slider = tab.page.locator(
                    f".ll-slider:not([hidden]) > input[aria-label='{control}']"
                )
                if slider.count():
                    rates.append(f"{1000 / slider.evaluate(SWEEP):.0f}")
                    tab.settle()
            cells.append(" / ".join(rates))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
        tab.page.close()


def time_upload(tab: Tab, file: Path) -> float:
    """Seconds until the first plot of a table large enough to be sampled."""
    began = time.perf_counter()
    tab.page.locator("input[type=file]").set_input_files(file)
    tab.page.get_by_text("points are plotted").wait_for(timeout=120_000)
    return time.perf_counter() - began


def large_upload(browser: Browser, url: str, folder: str) -> None:
    file = write_table(folder, 300_000, 30)
    began = time.perf_counter()
    frame = pd.read_csv(file)
    fit_path(frame.iloc[:, :-1], frame.y, mix=0)
    library = time.perf_counter() - began
    tab = new_tab(browser).open(url)
    ours = time_upload(tab, file)
    print(
        f"\nUpload of 300,000 × 30 to the first plot: {ours:.2f} s. "
        f"`read_csv` and `fit_path`: {library:.2f} s. Ratio {ours / library:.1f}."
    )
    tab.page.close()


def main() -> None:
    fit_path([[0], [1]], [0, 1])  # loads the compiled solver
    with Server() as server, chromium() as browser, tempfile.TemporaryDirectory() as folder:
        against_baseline(browser, server.url)
        frame_rates(browser, server.url, folder)
        large_upload(browser, server.url, folder)
