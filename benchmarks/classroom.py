"""A class on one server process: real websocket clients on loopback, and one real browser."""

import asyncio
import json
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.interaction import OURS, THEIRS, new_tab, stepping, time_upload, write_table
from benchmarks.running import APP, BASELINE, ROOT, Server, chromium
from logreg_core.fitting.stops import stop
from logreg_ui.scene import links
from logreg_ui.scene.state import OPENING
from logreg_ui.shell.protocol import Edit, Message

ARRIVAL, DURATION, PATIENCE = 10, 40, 30  # seconds
QUERY = links.encode(
    OPENING.but(lesson={"title": "No hidden controls", "steps": [{"text": "Try."}]})
)


@dataclass
class Student:
    """Speaks Streamlit's protocol as its web page does, message cache included."""

    socket: ClientConnection
    widgets: dict[str, tuple[str, str]] = field(default_factory=dict)  # label: id and fragment
    cached: set[str] = field(default_factory=set)
    states: dict[str, WidgetState] = field(default_factory=dict)
    points: list[list[int]] = field(default_factory=list)
    answer: dict[str, Any] = field(default_factory=dict)
    revision: int = 0
    page: str = ""

    async def rerun(self, *triggers: WidgetState, fragment: str = "") -> None:
        request = BackMsg()
        request.rerun_script.query_string, request.rerun_script.fragment_id = QUERY, fragment
        request.rerun_script.page_script_hash = self.page
        request.rerun_script.cached_message_hashes.extend(self.cached)
        request.rerun_script.widget_states.widgets.extend([*self.states.values(), *triggers])
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            element = message.delta.new_element
            self.page = message.navigation.page_script_hash or self.page
            if message.metadata.cacheable:
                self.cached.add(message.hash)
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if element.HasField("slider"):
                self.widgets[element.slider.label] = element.slider.id, message.delta.fragment_id
            if element.bidi_component.id.endswith("-bridge"):
                self.widgets["bridge"] = element.bidi_component.id, message.delta.fragment_id
                self.answer = json.loads(element.bidi_component.json)["answer"]
                if self.answer["revision"] != self.revision or self.answer["refusals"]:
                    raise RuntimeError("the change was not applied")
            if message.HasField("script_finished"):
                return

    async def slide(self, label: str, value: float) -> None:
        identifier, fragment = self.widgets[label]
        self.states[label] = WidgetState(id=identifier)
        self.states[label].double_array_value.data.append(value)
        await self.rerun(fragment=fragment)

    async def change(self, key: str, value: Any) -> None:
        self.revision += 1
        identifier, fragment = self.widgets["bridge"]
        edit = Edit(revision=self.revision, place=self.answer["place"], key=key, value=value)
        message = Message(
            revision=self.revision,
            session=self.answer["session"],
            edits=[edit],
            resume=None,
            upload=None,
        )
        event = json.dumps([{"event": "message", "value": message.model_dump()}])
        trigger = WidgetState(
            id=f"$$STREAMLIT_INTERNAL_KEY_{identifier}__events", json_trigger_value=event
        )
        await self.rerun(trigger, fragment=fragment)

    async def act(self, dice: random.Random, draws: bool) -> None:
        """Mostly λ, and now and then the penalty. Those who draw add a point every time."""
        ours, mix = "bridge" in self.widgets, dice.choice([0.0, 0.5, 1.0])
        if draws and ours:
            self.points.append([dice.randrange(4096), dice.randrange(4096), dice.randrange(2)])
            lists = dict(
                zip(("x", "y", "labels"), map(list, zip(*self.points, strict=True)), strict=True)
            )
            await self.change("drawing", {"frame": [-2.6, 2.6, -1.5, 1.6], **lists})
        elif draws:
            await self.slide("Seed", dice.randrange(9999))
        elif dice.random() < 0.8:
            k = dice.randrange(100)
            await (self.change("lam", stop(-8 - k)) if ours else self.slide("λ", k))
        else:
            penalty = {0.0: "l2", 0.5: "elastic", 1.0: "l1"}[mix]
            await (self.change("penalty", penalty) if ours else self.slide("Mix", mix))


async def attend(port: int, seat: int, waits: list[float]) -> None:
    dice, end = random.Random(seat), time.monotonic() + DURATION
    await asyncio.sleep(dice.uniform(0, ARRIVAL))
    began, address = time.monotonic(), f"ws://localhost:{port}/_stcore/stream"
    async with connect(
        address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None
    ) as socket:
        student = Student(socket)
        request = student.rerun()
        while True:
            await asyncio.wait_for(request, PATIENCE)
            waits.append(time.monotonic() - began)
            await asyncio.sleep(dice.uniform(2, 6))
            if (began := time.monotonic()) > end:
                return
            request = student.act(dice, draws=seat % 10 == 0)


def watch_in_browser(url: str, read: str, upload: Path | None) -> float:
    """How long a change takes there, in ms, or else the upload of a huge table."""
    with chromium() as browser:
        tab = new_tab(browser)
        tab.page.goto(f"{url}?{QUERY}")
        tab.page.wait_for_function(read, timeout=120_000)
        time.sleep(ARRIVAL)
        if upload:
            return 1000 * time_upload(tab, upload)
        return stepping(tab, read, "Degree", 2)


def simulate(server: Server, students: int, read: str, upload: Path | None) -> str:
    waits: list[float] = []
    process, memory = psutil.Process(server.process.pid), []

    async def lesson() -> int:
        seats = asyncio.gather(
            *(attend(server.port, seat, waits) for seat in range(students - 1)),
            return_exceptions=True,
        )
        while not seats.done():
            memory.append(process.memory_info().rss / 2**20)
            await asyncio.sleep(0.5)
        return sum(isinstance(outcome, Exception) for outcome in seats.result())

    with ThreadPoolExecutor() as pool:
        in_browser = pool.submit(watch_in_browser, server.url, read, upload)
        failed = asyncio.run(lesson())
    half, most = np.percentile(waits, [50, 95])
    times = f"{half:.2f} | {most:.2f} | {in_browser.result() / 1000:.2f}"
    return f"{students} | {len(waits):,} | {failed} | {times} | {max(memory):.0f}"


def main() -> None:
    print(
        "| app | students | answers | failed | median, s | 95%, s | in the browser, s | peak MB |"
    )
    print(f"|{'---|' * 8}")
    with tempfile.TemporaryDirectory() as folder:
        huge = write_table(folder, 300_000, 30)
        for name, command, read, students, upload in (
            ("ours", APP, OURS, 200, None),
            ("ours, one uploads 300,000 × 30", APP, OURS, 200, huge),
            ("ours", APP, OURS, 400, None),
            ("baseline", BASELINE, THEIRS, 100, None),
            ("baseline", BASELINE, THEIRS, 200, None),
        ):
            with Server(command, PYTHONPATH=str(ROOT)) as server:
                print(f"| {name} | {simulate(server, students, read, upload)} |", flush=True)
