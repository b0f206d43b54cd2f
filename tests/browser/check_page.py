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
from pathlib import Path
from socket import socket
from typing import Any
from urllib.error import URLError
from urllib.request import Request, urlopen

ROOT = Path(__file__).resolve().parents[2]
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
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


def main() -> None:
    with socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen(["chromedriver", f"--port={port}", "--silent"]) as driver:
        try:
            browser = Browser(port)
            with tempfile.TemporaryDirectory() as work:
                check_sorting_and_escaping(browser, Path(work))
                check_a_thousand_operators(browser, Path(work))
            browser.call("", method="DELETE")
        finally:
            driver.terminate()
    print("the page works in Chromium")


if __name__ == "__main__":
    main()
