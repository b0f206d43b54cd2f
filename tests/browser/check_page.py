"""Opens the page of `inspect --html` in Chromium, and uses it as a person would.

Usage: check_page.py PREFLITE MAKE_MODEL
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from socket import socket
from typing import Any
from urllib.error import URLError
from urllib.request import Request, urlopen

ROOT = Path(__file__).resolve().parents[2]
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
TAB, ENTER, END, UP, DOWN = "\ue004", "\ue007", "\ue010", "\ue013", "\ue015"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Browser:
    """Just enough of the WebDriver protocol."""

    def __init__(self, port: int) -> None:
        self.url = f"http://127.0.0.1:{port}"
        for _ in range(100):
            try:
                self.call("/status")
                break
            except URLError:
                time.sleep(0.1)
        flags = ["--headless", "--disable-gpu", "--no-first-run", "--window-size=1300,1600", *QUIET]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        options = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags}}
        session = self.call("/session", {"capabilities": {"alwaysMatch": options}})
        self.url += f"/session/{session['sessionId']}"

    def call(self, path: str, body: object = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(self.url + path, data, method=method), timeout=120) as reply:
            return json.load(reply)["value"]

    def ask(self, expression: str) -> Any:
        script = f"const $ = s => [...document.querySelectorAll(s)]; return {expression}"
        return self.call("/execute/sync", {"script": script, "args": []})

    def act(self, selector: str, action: str, **body: str) -> None:
        element = self.call("/element", {"using": "css selector", "value": selector})[ELEMENT]
        self.call(f"/element/{element}/{action}", body)

    def press(self, keys: str) -> None:
        """Types at whatever has the focus."""
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.call("/actions", {"actions": [{"type": "key", "id": "keys", "actions": strokes}]})

    def tab_to(self, selector: str) -> None:
        for _ in range(40):
            self.press(TAB)
            if self.ask(f"document.activeElement.matches({selector!r})"):
                return
        raise AssertionError(f"the tab key never reaches {selector}")

    def set_width(self, width: int) -> None:
        metrics = {"width": width, "height": 844, "deviceScaleFactor": 1, "mobile": False}
        command = {"cmd": "Emulation.setDeviceMetricsOverride", "params": metrics}
        self.call("/goog/cdp/execute", command)

    def text(self, selector: str) -> str:
        return str(self.ask(f"$({selector!r}).map(one => one.innerText).join('|')"))

    def picked(self) -> list[str]:
        return list(self.ask("$('.box.picked').map(box => box.dataset.node)"))

    def show(self, model: Path, page: Path) -> None:
        subprocess.run([sys.argv[1], "inspect", model, "--html", "-o", page], check=True)
        self.call("/url", {"url": page.as_uri()})
        assert self.ask("performance.getEntriesByType('resource').length") == 0
        assert self.call("/se/log", {"type": "browser"}) == []


def check_sorting_and_escaping(browser: Browser, work: Path) -> None:
    hostile = b"</td><img src=x id=bad>"
    model = (ROOT / "testdata/keyword_int8.tflite").read_bytes()
    (work / "m.tflite").write_bytes(model.replace(b"serving_default_input:0", hostile))
    browser.show(work / "m.tflite", work / "small.html")
    assert browser.ask("$('img').length") == 0
    assert hostile.decode() in browser.ask("document.body.innerText")
    assert browser.ask("[$('[data-node]').length, $('#peak').length]") == [5, 1]
    column = "$('#layers tbody tr').map(row => row.cells[2].textContent)"
    browser.act("#layers th:nth-child(3) button", "click")
    assert browser.ask(column) == ["1,540", "80", "80", "0", "0"]
    browser.act("#layers th:nth-child(3) button", "click")
    assert browser.ask(column) == ["0", "0", "80", "80", "1,540"]
    browser.act("[data-node='3']", "click")
    assert browser.ask("$('tr.picked')[0].cells[1].textContent") == "FULLY_CONNECTED"


def check_a_thousand_operators(browser: Browser, work: Path) -> None:
    subprocess.run([sys.argv[2], work / "long.tflite", "chain", "1000"], check=True)
    browser.show(work / "long.tflite", work / "long.html")
    assert (
        browser.ask("new Set($('[data-node]').map(b => b.getAttribute('transform'))).size") == 1000
    )
    browser.act("#search", "value", text="layer_876")
    label = browser.ask("$('.box.picked text')[0].getBoundingClientRect()")
    panel = browser.ask("$('.box.picked')[0].closest('.panel').getBoundingClientRect()")
    assert browser.ask("$('.box.picked')[0].dataset.node") == "876"
    assert label["height"] >= 11 and panel["top"] < label["top"] < panel["bottom"]
    assert browser.ask("document.documentElement.scrollWidth <= innerWidth")
    browser.ask("$('.axis')[0].closest('.panel').scrollLeft = 2000")
    edges = "[$('.axis')[0], $('.axis')[0].closest('.panel')].map(e => e.getBoundingClientRect().x)"
    axis, frame = browser.ask(edges)
    assert axis >= frame


def check_search(browser: Browser, work: Path) -> None:
    def find(text: str) -> list[str]:
        browser.act("#search", "clear")
        browser.act("#search", "value", text=text)
        return browser.picked()

    model = (work / "long.tflite").read_bytes()
    for node, name in ((10, b"denser_1"), (20, b"x;denser"), (30, b"DENSER_1")):
        model = model.replace(b"layer_%d\0" % node, name + b"\0")
    (work / "names.tflite").write_bytes(model)
    browser.show(work / "names.tflite", work / "names.html")
    assert find("DENSER_1") == ["30"]
    assert find("denser") == ["20"]
    browser.press(ENTER)
    assert browser.picked() == ["10"] and browser.text("#matches").startswith("2 of ")
    assert find("77") == ["77"]
    assert find("layer_8z") == [] and browser.text("#matches") == "Nothing matches."
    assert browser.ask("$('.picked').length") == 0 and "Pick a layer" in browser.text("#details")


def check_findings_and_details(browser: Browser, work: Path) -> None:
    browser.show(ROOT / "testdata/keyword_hybrid.tflite", work / "hybrid.html")
    assert browser.ask("$('.box.error').map(box => box.dataset.node)") == ["3"]
    stroke = "getComputedStyle($('{} rect')[0]).stroke"
    assert browser.ask(stroke.format(".box.error")) != browser.ask(stroke.format(".box.peak"))
    assert all(word in browser.text("#legend") for word in ("error", "warning", "peak"))
    browser.act(".findings .error a", "click")
    assert browser.picked() == ["3"] and "float inputs" in browser.text("#details")

    browser.show(ROOT / "testdata/keyword_int8.tflite", work / "int8.html")
    assert "AddDepthwiseConv2D()" in browser.text("#ops")
    browser.act("[data-node='4']", "click")
    for part in (
        "SOFTMAX",
        "PartitionedCall:0",
        "scale 0.00390625, zero point -128",
        "AddSoftmax()",
    ):
        assert part in browser.text("#details"), part
    graph, details = browser.ask("$('#graph .panel').map(one => one.getBoundingClientRect())")
    assert details["left"] >= graph["right"] and details["top"] == graph["top"]
    assert browser.text("#alive td:nth-child(3)").count("INT8 [1,8,6,8]") == 2


def check_shared_memory(browser: Browser, work: Path) -> None:
    subprocess.run([sys.argv[2], work / "overlaid.tflite", "overlaid", "4096"], check=True)
    browser.show(work / "overlaid.tflite", work / "overlaid.html")
    assert "Alive at the peak: 4,096 bytes" in browser.text("h2")
    assert "4,096 bytes" in browser.ask("$('#peak')[0].textContent")
    assert browser.text("#alive td:nth-child(5)") == "|#0"


def check_keyboard(browser: Browser, work: Path) -> None:
    browser.show(ROOT / "testdata/keyword_hybrid.tflite", work / "keys.html")
    browser.tab_to(".findings a")
    browser.press(ENTER)
    assert browser.picked() == ["3"]
    browser.press(UP + UP)
    assert browser.picked() == ["1"] and "DEPTHWISE_CONV_2D" in browser.text("#details h3")
    browser.tab_to("#layers th:nth-child(3) button")
    browser.press(ENTER)
    assert browser.text("#layers tbody tr:first-child td:nth-child(2)") == "FULLY_CONNECTED"
    browser.tab_to("#layers tbody tr")
    browser.press(END)
    assert browser.picked() == ["4"]
    browser.show(ROOT / "testdata/loop.tflite", work / "loop.html")
    browser.tab_to("[data-node]")
    browser.press(ENTER + DOWN)
    assert len(browser.picked()) == 1 and browser.picked() != ["0"]


def check_narrow_screens(browser: Browser, work: Path) -> None:
    beyond = """$('td, #layers th, #details, #search, #legend li').filter(one => {
        const box = one.getBoundingClientRect();
        const frame = (one.closest('.panel') ?? document.body).getBoundingClientRect();
        const isOutside = box.left < frame.left - 1 || box.right > frame.right + 1;
        const isCut = box.width == 0 || one.scrollWidth > one.clientWidth + 1;
        return one.textContent && (isOutside || isCut);
    }).map(one => one.textContent)"""
    for model in (ROOT / "testdata/traps/gru.tflite", work / "m.tflite", work / "overlaid.tflite"):
        browser.show(model, work / "narrow.html")
        browser.act("[data-node='0']", "click")
        for width in (390, 870, 1030):
            browser.set_width(width)
            assert browser.ask("document.documentElement.scrollWidth <= innerWidth"), width
            assert browser.ask(beyond) == [], (width, browser.ask(beyond))


def main() -> None:
    with socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with ExitStack() as stack:
        driver = stack.enter_context(
            subprocess.Popen(["chromedriver", f"--port={port}", "--silent"])
        )
        stack.callback(driver.terminate)
        browser = Browser(port)
        # The browser would outlive its driver.
        stack.callback(browser.call, "", method="DELETE")
        work = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for check in (
            check_sorting_and_escaping,
            check_a_thousand_operators,
            check_search,
            check_findings_and_details,
            check_shared_memory,
            check_keyboard,
            check_narrow_screens,
        ):
            check(browser, work)
            assert browser.call("/se/log", {"type": "browser"}) == []
    print("the page works in Chromium")


if __name__ == "__main__":
    main()
