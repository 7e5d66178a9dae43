"""Headless Chromium on the web app. It can reach nothing but 127.x."""
import os
import shutil

from selenium import webdriver
from selenium.common.exceptions import (ElementClickInterceptedException, ElementNotInteractableException,
                                        StaleElementReferenceException)
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys

from .wait import wait_for

_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
          "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
          "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*", "--lang=en-US",
          # Headless, it would say that it has no mouse.
          "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4"]

_VISIBLE = """return [...document.querySelectorAll(arguments[0])].filter((element) =>
    (element.closest('select') ?? element).checkVisibility() &&
    (element.textContent + (element.ariaLabel ?? '')).includes(arguments[1]))"""


class Browser:
    """Elements are named by a CSS selector and, if need be, some of their text or label."""

    def __init__(self, origin):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in _FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.origin = origin
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.run = self.driver.execute_script
        self.resize(1280, 800)

    def close(self):
        self.driver.quit()

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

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

    def fill(self, selector, *keys):
        """Types in place of what a field holds."""
        self._act(selector, "", lambda field: field.send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.DELETE, *keys))

    def press(self, *keys):
        """Wherever the focus is."""
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def overflows(self):
        """Whether the page scrolls sideways."""
        return self.run("return document.documentElement.scrollWidth > document.documentElement.clientWidth")

    def errors(self):
        """What the console has shown since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]

    def _act(self, selector, text, action):
        def attempt():
            try:
                action(self.find(selector, text))
            except (ElementClickInterceptedException, ElementNotInteractableException,
                    StaleElementReferenceException):
                return False  # a live update has just drawn it again, or a toast is in the way
            return True

        self.wait(attempt, f"{selector} {text!r} to take input")
