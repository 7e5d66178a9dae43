"""The app in Chromium at a quarter of its speed, on a small screen and a slow network, with the largest library."""
import contextlib
import statistics
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

import sample_library
from harness.browser import Browser
from measuring import report
from slow_network import SlowNetwork

SLOWDOWN = 4
NETWORKS = {"4G": (40, 10), "slow 4G": (150, 1.6)}  # a round trip in ms, and megabits a second
OPENINGS = 5
KEY_SECONDS = 0.3

# Notes each key, and the end of the frame in which the list, or word that it is empty, was drawn.
WATCHER = """
    window.typed = [];
    window.drawn = [];
    addEventListener('keydown', (event) => typed.push(event.timeStamp), true);
    new MutationObserver((changes) => {
        if (!changes.some(({target, addedNodes}) =>
                target.matches?.('.entries, [data-ref=empty]') && [...addedNodes].some((node) => node.tagName))) return;
        const letters = new URLSearchParams(location.search).get('q')?.length ?? 0;
        requestAnimationFrame(() => setTimeout(() => drawn.push({letters, at: performance.now()})));
    }).observe(document, {childList: true, subtree: true});"""


def drawn_at(browser: Any, letters: int) -> float:
    """When the results of so many letters, or of more, first showed."""
    find = "return drawn.find(({letters}) => letters >= arguments[0])?.at"
    while not (at := browser.run(find, letters)):
        time.sleep(0.2)
    return float(at)


def open_library(browser: Any) -> float:
    browser.driver.get("about:blank")
    browser.visit("/")
    time.sleep(1)
    return drawn_at(browser, 0)


def type_query(browser: Any, query: str) -> list[float]:
    browser.run("document.querySelector('[role=search] input').focus()")
    for letter in query:
        for kind in "keyDown", "keyUp":
            browser.driver.execute_cdp_cmd("Input.dispatchKeyEvent", {"type": kind, "key": letter, "text": letter})
        time.sleep(KEY_SECONDS)
    return [drawn_at(browser, place) - at for place, at in enumerate(browser.run("return typed"), 1)]


def spread(times: list[float]) -> str:
    cuts = statistics.quantiles(times, n=20, method="inclusive")
    return f"p50 {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms"


def measure(browser: Any, token: str, queries: list[str]) -> None:
    browser.resize(390, 844, mobile=True)
    browser.sign_in(token)
    browser.driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
    browser.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": WATCHER})
    browser.driver.execute_cdp_cmd("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    openings, keys = [], []
    for query in queries:
        openings.append(open_library(browser))
        keys += type_query(browser, query)
    report("  from opening the cached app to the library", spread(openings))
    report("  from a key to its results", spread(keys))


def run(folder: Path, options: Namespace) -> None:
    words = [sample_library.words_in(share, options.words) for share in (0.002, 0.02, 0.1, 0.3, 0.6)]
    queries = [f"{words[n][n]} {words[-n][n + 1][:3]}" for n in range(OPENINGS)]
    with sample_library.opened(max(options.links), options) as stack:
        for name, (round_trip, megabits) in NETWORKS.items():
            if options.only not in name:
                continue
            print(f"{max(options.links)} links on {name}: {round_trip} ms and {megabits} Mbit/s")
            with contextlib.closing(SlowNetwork(stack.api.address, round_trip, megabits)) as network:
                with contextlib.closing(Browser(network.url)) as browser:
                    measure(browser, stack.token, queries)
