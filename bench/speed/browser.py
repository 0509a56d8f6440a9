"""Headless Chromium, driven through the DevTools protocol on a pair of pipes."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import Popen
from typing import Any

from .processes import BenchmarkError, Command, running

# Resolves once the page has loaded, been painted, and left the main thread free to take input.
USABLE = """new Promise(resolve => {
  const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  if (document.readyState == "complete") painted(); else addEventListener("load", painted);
})"""


class Browser:
    def __init__(self, process: Popen[str]) -> None:
        self._process = process
        self._calls = 0

    def _receive(self) -> Any:
        assert self._process.stdout
        message = ""
        while (character := self._process.stdout.read(1)) != "\0":
            if not character:
                raise BenchmarkError("Chromium ended early")
            message += character
        return json.loads(message)

    def _call(self, method: str, session: str | None = None, **parameters: object) -> Any:
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": parameters}
        request |= {"sessionId": session} if session else {}
        print(json.dumps(request), end="\0", file=self._process.stdin, flush=True)
        while (reply := self._receive()).get("id") != self._calls:
            pass
        if "error" in reply:
            raise BenchmarkError(f"Chromium refused {method}: {reply['error']}")
        return reply["result"]

    def seconds_until_usable(self, url: str) -> float:
        tab = self._call("Target.createTarget", url="about:blank")["targetId"]
        session = self._call("Target.attachToTarget", targetId=tab, flatten=True)["sessionId"]
        self._call("Page.navigate", session, url=url)
        result = self._call("Runtime.evaluate", session, expression=USABLE, awaitPromise=True)["result"]
        self._call("Target.closeTarget", targetId=tab)
        return float(result["value"]) / 1000


@contextmanager
def open_browser(profile: Path, log: Path) -> Iterator[Browser]:
    command: Command = [
        # Chromium takes its pipes as descriptors 3 and 4.
        *["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >&2', "chromium"],
        *["--headless", "--remote-debugging-pipe", f"--user-data-dir={profile}", "--window-size=1400,900"],
        *["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
    ]
    with running(command, log, piped=True) as process:
        yield Browser(process)
