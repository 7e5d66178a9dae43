"""Headless Chromium on the web app. It can reach nothing but 127.x."""
import base64
import contextlib
import os
import shutil
import time
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (ElementClickInterceptedException, ElementNotInteractableException,
                                        StaleElementReferenceException)
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys

from .wait import wait_for

# Leads to 127.0.0.1, but is no more trusted than any machine that is reached by plain HTTP.
LAN_HOST = "lan.test"

_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
          "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
          "--no-proxy-server", "--lang=en-US",
          # The spinner of a link that is never fetched would have it draw without end.
          "--force-prefers-reduced-motion",
          f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.*",
          # Even headless, it would keep pages for its address bar, and a spare process, at a cost in CPU.
          "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
          # Headless, it would say that it has no mouse.
          "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4"]

_KEPT = """const [done] = arguments, opening = indexedDB.open('lifestream');
    opening.onsuccess = async () => {
        const tables = [...opening.result.objectStoreNames], transaction = opening.result.transaction(tables);
        const counts = tables.map((table) => transaction.objectStore(table).count());
        await new Promise((resolve) => transaction.oncomplete = resolve);
        opening.result.close();
        done({...Object.fromEntries(tables.map((table, at) => [table, counts[at].result])),
              settings: localStorage.length, caches: await caches.keys(),
              workers: (await navigator.serviceWorker.getRegistrations()).length});
    }"""
_VISIBLE = """return [...document.querySelectorAll(arguments[0])].filter((element) =>
    (element.closest('select') ?? element).checkVisibility() &&
    (element.textContent + (element.ariaLabel ?? '')).includes(arguments[1]))"""


# Stands between the app and fetch() in every document. Its rules outlast a reload.
_MEDDLER = """{
    const realFetch = fetch;
    const rule = (name) => JSON.parse(sessionStorage.meddling ?? '[]').find(({pattern}) => RegExp(pattern).test(name));
    window.requests = [];
    window.fetch = async (address, init) => {
        const name = `${init?.method ?? 'GET'} ${address}`;
        requests.push(name);
        while (rule(name)?.how === 'hold') await new Promise((resolve) => setTimeout(resolve, 20));
        const {how, status} = rule(name) ?? {};
        if (!how) return realFetch(address, init);
        if (how === 'lose') await realFetch(address, init);
        if (status) return new Response(JSON.stringify({detail: 'Refused by the test.'}), {status});
        throw new TypeError('Failed to fetch');
    };
}"""


class Browser:
    """Elements are named by a CSS selector and, if need be, some of their text or label."""

    def __init__(self, origin):
        options = webdriver.ChromeOptions()
        # The same engine without the browser's own interface, which takes seconds to start.
        # What is on the path is a script around it, and ending that would leave the browser running.
        shell = shutil.which("chromium-headless-shell", path="/usr/lib/chromium")
        options.binary_location = shell or shutil.which("chromium")
        for flag in _FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.origin = origin
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.run = self.driver.execute_script
        self._cdp("Network.enable")
        self._cdp("Page.addScriptToEvaluateOnNewDocument", source=_MEDDLER)
        self.resize(1280, 800)

    def close(self):
        self.driver.quit()

    def resize(self, width, height, mobile=False):
        self._cdp("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=mobile)

    @contextlib.contextmanager
    def phone(self, width=390, height=844):
        """A small screen with a finger in place of the mouse; see `tap`."""
        self.resize(width, height, mobile=True)
        self._cdp("Emulation.setTouchEmulationEnabled", enabled=True)
        try:
            yield
        finally:
            self._cdp("Emulation.setTouchEmulationEnabled", enabled=False)
            self.resize(1280, 800)
            # The mouse comes back only when Chromium applies its settings anew, as it does for a change of scheme.
            self.prefer_scheme("dark")
            self.prefer_scheme("")
            self.driver.refresh()

    def prefer_scheme(self, scheme):
        """The system's: "light" or "dark"."""
        self._cdp("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self._cdp("Page.captureScreenshot")["data"]))

    def sign_in(self, token):
        self.visit("/")
        self.fill("[type=password]", token, Keys.ENTER)
        self.find(".shell")

    def forget_cookies(self):
        """The app is left first, or its next request would be refused."""
        self.driver.get("about:blank")
        self._cdp("Network.clearBrowserCookies")

    @contextlib.contextmanager
    def hidden(self):
        """As behind another tab."""
        state = "return [document.hidden, innerWidth, innerHeight]"
        size, before = self.driver.get_window_size(), self.run(state)
        self.driver.minimize_window()
        try:
            yield
        finally:
            self.driver.set_window_size(**size)
            self.wait(lambda: self.run(state) == before, "the window to be as it was")
            self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def visit(self, path):
        self.driver.get(self.origin + path)

    def go(self, path):
        """As a link in the app does, which is quicker than a visit."""
        self.run("""document.activeElement.blur();
                    history.pushState(null, '', arguments[0]);
                    dispatchEvent(new Event('popstate'));""", path)

    @property
    def address(self):
        return self.driver.current_url.removeprefix(self.origin)

    def all(self, selector, text=""):
        """Those that are on show now."""
        return self.run(_VISIBLE, selector, text)

    def texts(self, selector):
        return self.run(_VISIBLE + ".map((element) => element.textContent)", selector, "")

    def find(self, selector, text=""):
        return self.wait(lambda: self.all(selector, text), f"{selector} {text!r}")[0]

    def wait(self, probe, what="the page"):
        return wait_for(probe, lambda: f"{what}; at {self.address}:\n{self.texts('body')[0][-1500:]}")

    def wait_gone(self, selector, text=""):
        self.wait(lambda: not self.all(selector, text), f"{selector} {text!r} to go")

    def wait_texts(self, selector, expected):
        self.wait(lambda: self.texts(selector) == expected, f"{selector} to be {expected}")

    def click(self, selector, text=""):
        self._act(selector, text, lambda element: element.click())

    def double_click(self, selector, text="", between=lambda: None):
        """Both clicks fall on one spot, whatever has moved there by the time that `between` returns."""
        spot = self._centre(selector, text)

        def click(count):
            for kind in "mousePressed", "mouseReleased":
                self._cdp("Input.dispatchMouseEvent", type=kind, button="left", clickCount=count, **spot)

        click(1)
        between()
        click(2)

    def tap(self, selector, text="", times=1):
        spot = self._centre(selector, text)
        began = time.time()  # the touches say when they were, since a busy machine delivers them far apart
        for tap in range(times):
            at = began + tap * 0.1
            self._cdp("Input.dispatchTouchEvent", type="touchStart", touchPoints=[spot], timestamp=at)
            self._cdp("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[], timestamp=at + 0.03)

    def swipe(self, selector, text, distance):
        """To the right, or to the left if `distance` is negative."""
        spot = self._centre(selector, text)
        self._cdp("Input.dispatchTouchEvent", type="touchStart", touchPoints=[spot])
        for part in 0.5, 1:
            moved = spot | {"x": spot["x"] + part * distance}
            self._cdp("Input.dispatchTouchEvent", type="touchMove", touchPoints=[moved])
        self._cdp("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def hold_key(self, key, repeats=3, between=lambda: None):
        """A character's key, kept down so that it repeats once `between` has returned."""
        self._cdp("Input.dispatchKeyEvent", type="keyDown", key=key, text=key)
        between()
        for _ in range(repeats):
            self._cdp("Input.dispatchKeyEvent", type="keyDown", key=key, text=key, autoRepeat=True)
        self._cdp("Input.dispatchKeyEvent", type="keyUp", key=key)

    def fill(self, selector, *keys):
        """Types in place of what a field holds."""
        def retype(field):
            field.send_keys(Keys.CONTROL, "a")
            field.send_keys(Keys.DELETE, *keys)

        self._act(selector, "", retype)

    def press(self, *keys):
        """Wherever the focus is."""
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def overflows(self):
        """Whether the page scrolls sideways."""
        return self.run("return document.documentElement.scrollWidth > document.documentElement.clientWidth")

    def kept(self):
        """How much the app has stored in the browser."""
        return self.driver.execute_async_script(_KEPT)

    def errors(self):
        """What the console has shown since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]

    @contextlib.contextmanager
    def offline(self):
        """No network for this tab. The console's complaints about that are dropped."""
        with self._network(offline=True):
            yield
        assert [error for error in self.errors() if "net::ERR_" not in error] == []

    def latency(self, seconds):
        return self._network(latency=1000 * seconds)

    def requests(self, pattern=""):
        """This document's calls of fetch(), such as "POST /v1/links", in which a regular expression is found."""
        return self.run("return requests.filter((name) => RegExp(arguments[0]).test(name))", pattern)

    def holding(self, pattern):
        """Such `requests` are not sent until the block ends."""
        return self._meddling(pattern=pattern, how="hold")

    def failing(self, pattern, status=None):
        """Such `requests` never reach the server. They get this status, or else a network error."""
        return self._meddling(pattern=pattern, how="fail", status=status)

    def losing_answers(self, pattern):
        """Such `requests` reach the server, and the app gets a network error."""
        return self._meddling(pattern=pattern, how="lose")

    @contextlib.contextmanager
    def _meddling(self, **rule):
        edit = """const rules = JSON.parse(sessionStorage.meddling ?? '[]');
                  arguments[0] ? rules.unshift(arguments[0]) : rules.shift();
                  sessionStorage.meddling = JSON.stringify(rules);"""
        self.run(edit, rule)
        try:
            yield
        finally:
            self.run(edit, None)

    @contextlib.contextmanager
    def _network(self, **conditions):
        usual = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
        self._cdp("Network.emulateNetworkConditions", **usual | conditions)
        try:
            yield
        finally:
            self._cdp("Network.emulateNetworkConditions", **usual)

    def _cdp(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def _centre(self, selector, text):
        measure = _VISIBLE + """.slice(0, 1).map((element) => {
            element.scrollIntoView({block: 'nearest', behavior: 'instant'});
            const box = element.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
            return element.contains(document.elementFromPoint(x, y)) && {x, y};
        })[0]"""
        return self.wait(lambda: self.run(measure, selector, text), f"{selector} {text!r} to be uncovered")

    def _act(self, selector, text, action):
        def attempt():
            try:
                action(self.find(selector, text))
            except ElementClickInterceptedException:
                # The driver scrolls it only to the edge, where a bar or a toast may cover it.
                self.run(_VISIBLE + "[0]?.scrollIntoView({block: 'center'})", selector, text)
                return False
            except (ElementNotInteractableException, StaleElementReferenceException):
                return False  # a live update has just drawn it again
            return True

        self.wait(attempt, f"{selector} {text!r} to take input")
