"""Contestants that keep running: web servers on the loopback address, and timers behind pipes."""

import http.client
import json
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from .contestants import DESCRY
from .processes import BenchmarkError, Command, running
from .timing import Answer
from .workspace import Workspace

PATIENCE_SECONDS = 300


def wait_until(condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise BenchmarkError(f"gave up waiting for {what}")
        time.sleep(0.01)


class Site:
    """One connection, kept alive."""

    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        self._prefix = urlsplit(self.url).path
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE_SECONDS)

    def close(self) -> None:
        self._connection.close()

    def _exchange(self, path: str, body: bytes | None) -> tuple[float, bytes]:
        start = time.perf_counter()
        self._connection.request("GET" if body is None else "POST", self._prefix + path, body)
        response = self._connection.getresponse()
        reply = response.read()
        if response.status != 200:
            raise BenchmarkError(f"status {response.status} from {self.url}{path}")
        return time.perf_counter() - start, reply

    def fetch(self, path: str, body: bytes | None = None) -> tuple[float, bytes]:
        """The seconds to the reply's last byte, and the reply."""
        try:
            return self._exchange(path, body)
        except ConnectionError:
            # Servers close a connection that lay idle during another contestant's turn.
            self.close()
            return self._exchange(path, body)

    def count_files(self, boxes: dict[str, str]) -> int:
        """Through OpenGrok's API, which descry has too."""
        parameters = {"def" if box == "defs" else box: text for box, text in boxes.items()}
        reply = self.fetch("/api/v1/search?" + urlencode({**parameters, "maxresults": 1}))[1]
        return int(json.loads(reply)["resultCount"])

    def post(self, path: str, request: object) -> Any:
        return json.loads(self.fetch(path, json.dumps(request).encode())[1])


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def _serving(command: Command, url: str, log: Path, is_ready: Callable[[Site], bool]) -> Iterator[Site]:
    with running(command, log) as child, closing(Site(url)) as site:

        def answers() -> bool:
            if child.poll() is not None:
                raise BenchmarkError(f"the server ended with status {child.returncode}; see {log}")
            with suppress(OSError, BenchmarkError):
                return is_ready(site)
            site.close()
            return False

        wait_until(answers, f"the server that logs to {log}")
        yield site


def _has_home_page(site: Site) -> bool:
    return bool(site.fetch("/")[1])


@contextmanager
def serve_descry(workspace: Workspace, keep_fresh: bool = False) -> Iterator[Site]:
    address = f"127.0.0.1:{_free_port()}"
    source = [workspace.source] if keep_fresh else []
    command: Command = [DESCRY, "serve", *source, "--data", workspace.index("descry"), "--listen", address]
    with _serving(command, f"http://{address}", workspace.log("descry-serve"), _has_home_page) as site:
        yield site


@contextmanager
def serve_zoekt(workspace: Workspace) -> Iterator[Site]:
    def has_every_shard(site: Site) -> bool:
        return bool(site.post("/api/list", {"Q": "repo:."})["List"]["Crashes"] == 0)

    address = f"127.0.0.1:{_free_port()}"
    command: Command = ["zoekt-webserver", "-rpc", "-index", workspace.index("Zoekt"), "-listen", address]
    with _serving(command, f"http://{address}", workspace.log("Zoekt-serve"), has_every_shard) as site:
        yield site


@contextmanager
def serve_opengrok(workspace: Workspace) -> Iterator[Site]:
    if workspace.opengrok_url:
        with closing(Site(workspace.opengrok_url)) as site:
            yield site
        return
    port = _free_port()
    command: Command = ["opengrok-serve", workspace.index("OpenGrok") / "configuration.xml", str(port)]
    url = f"http://127.0.0.1:{port}/source"
    with _serving(command, url, workspace.log("OpenGrok-serve"), _has_home_page) as site:
        yield site


@contextmanager
def line_timer(command: Command, log: Path) -> Iterator[Callable[[str], Answer]]:
    """A program that prints "ready", then answers each line with its own seconds and its hits."""
    with running(command, log, piped=True) as child:

        def read_words() -> list[str]:
            assert child.stdout
            if not (words := child.stdout.readline().split()):
                raise BenchmarkError(f"{Path(command[0]).name} ended early; see {log}")
            return words

        def ask(line: str) -> Answer:
            print(line, file=child.stdin, flush=True)
            seconds, hits = read_words()
            return Answer(float(seconds), int(hits))

        read_words()
        yield ask
