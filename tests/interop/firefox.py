"""Headless Firefox behind the behaviour suite's Browser. It can reach nothing but 127.x.

Debian has no geckodriver, so Selenium's commands go straight to Marionette, which speaks WebDriver in another frame.
"""
import json
import socket
import subprocess

from harness import wait_for
from harness.browser import Browser
from selenium import webdriver
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.file_detector import UselessFileDetector

_COMMANDS = {
    Command.NEW_SESSION: "WebDriver:NewSession",
    Command.GET: "WebDriver:Navigate",
    Command.GET_CURRENT_URL: "WebDriver:GetCurrentURL",
    Command.W3C_EXECUTE_SCRIPT: "WebDriver:ExecuteScript",
    Command.W3C_EXECUTE_SCRIPT_ASYNC: "WebDriver:ExecuteAsyncScript",
    Command.CLICK_ELEMENT: "WebDriver:ElementClick",
    Command.SEND_KEYS_TO_ELEMENT: "WebDriver:ElementSendKeys",
    Command.W3C_ACTIONS: "WebDriver:PerformActions",
    Command.SET_WINDOW_RECT: "WebDriver:SetWindowRect",
    Command.SCREENSHOT: "WebDriver:TakeScreenshot",
}


class _Marionette:
    def __init__(self, port):
        self._stream = socket.create_connection(("127.0.0.1", port), timeout=60).makefile("rwb")
        self._receive()  # its greeting

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))

    def execute(self, command, parameters):
        parameters = {} if command == Command.NEW_SESSION else parameters
        message = json.dumps([0, 1, _COMMANDS[command], parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        if error:
            return {"status": error["error"], "value": error}
        return result if result and "value" in result else {"value": result}


class Firefox(Browser):
    """Without what needs Chromium's own protocol: touch, the console, and meddling with requests."""

    def __init__(self, origin, profile):
        # All but loopback goes to a proxy that takes no calls.
        self._no_proxy = socket.socket()
        self._no_proxy.bind(("127.0.0.1", 0))
        preferences = {
            "marionette.port": 0, "intl.accept_languages": "en-US", "network.dns.disabled": True,
            "network.trr.mode": 5, "network.proxy.type": 1, "network.proxy.socks_remote_dns": True,
            "network.proxy.socks": "127.0.0.1", "network.proxy.socks_port": self._no_proxy.getsockname()[1],
            "network.proxy.failover_direct": False, "network.proxy.allow_bypass": False,
            "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False,
            "ui.primaryPointerCapabilities": 6, "ui.allPointerCapabilities": 6,  # a mouse
        }
        (profile / "user.js").write_text("".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()))
        self._process = subprocess.Popen(
            ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={"HOME": str(profile), "PATH": "/usr/bin:/bin"}, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT)
        try:
            announced = profile / "MarionetteActivePort"
            port = wait_for(lambda: announced.exists() and announced.read_text(), "Firefox to start", timeout=60)
            self.driver = webdriver.Remote(_Marionette(int(port)), options=webdriver.FirefoxOptions(),
                                           file_detector=UselessFileDetector())
            self.resize(1280, 800)
        except BaseException:
            self.close()
            raise
        self.origin = origin
        self.run = self.driver.execute_script

    def close(self):
        self._process.terminate()
        self._process.wait()
        self._no_proxy.close()

    def resize(self, width, height):
        self.driver.set_window_size(width, height)
