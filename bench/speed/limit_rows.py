"""The row that sets descry beside the least that the machine takes for the same bytes."""

import os
import socket
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import geometric_mean, median

from . import trees
from .contestants import DESCRY, index_command
from .live_rows import fresh_server, run_counting_lines
from .processes import Command, measure, timed_output
from .queries import RARE_WORD
from .report import Section, duration
from .servers import Site
from .timing import Outcome, take_turns
from .web_rows import fetch_page, long_source_page, results_page
from .workspace import Workspace

REPEATS = 3
CORES = os.cpu_count() or 1
ABSENT = "\x01absent\x02"


def _seconds(command: Command, directory: Path) -> float:
    return median(timed_output(command, directory, (0, 1))[0] for _ in range(REPEATS))


def _seconds_of_ctags(workspace: Workspace) -> float:
    """For a random tenth of the files, scaled by their bytes and shared among the cores."""
    files = Random(workspace.seed).sample(workspace.files, max(1, len(workspace.files) // 10))
    listing = workspace.root / "ctags-files.txt"
    listing.write_bytes(b"\n".join(map(bytes, files)))
    trees.warm(files)
    command: Command = ["ctags", "--sort=no", "-f", "-", "-L", listing]
    seconds = timed_output(command, workspace.root, (0,))[0]
    return seconds * trees.size_of(workspace.files) / trees.size_of(files) / CORES


def _seconds_to_store(size: int, file: Path) -> float:
    piece = Random(0).randbytes(1 << 20)
    start = time.perf_counter()
    with file.open("wb", buffering=0) as stream:
        for written in range(0, size, len(piece)):
            stream.write(piece[: size - written])
        os.fsync(stream.fileno())
    seconds = time.perf_counter() - start
    file.unlink()
    return seconds


def _repeat_reply(listener: socket.socket, reply: bytes) -> None:
    with listener.accept()[0] as client:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while client.recv(1 << 16):
            client.sendall(reply)


@contextmanager
def _site_with_only(page: bytes) -> Iterator[Site]:
    reply = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(page), page)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = get_context("fork").Process(target=_repeat_reply, args=(listener, reply), daemon=True)
        server.start()
        with closing(Site(f"http://127.0.0.1:{listener.getsockname()[1]}")) as site:
            yield site
        server.join()


def _beside_its_bytes(site: Site, path: str) -> dict[str, Outcome]:
    with _site_with_only(site.fetch(path)[1]) as bare:
        return take_turns(
            {"descry": partial(fetch_page, site, path), "limit": partial(fetch_page, bare, path)}
        )


def _means(turns: list[dict[str, Outcome]]) -> tuple[float, float]:
    ours, limit = (geometric_mean(each[name].seconds for each in turns) for name in ("descry", "limit"))
    return ours, limit


def _indexing(workspace: Workspace) -> list[tuple[str, str, float, float]]:
    first = workspace.index_cost("descry")
    update = index_command("descry", workspace.source, workspace.index("descry"))
    trees.warm(workspace.files)
    reading = _seconds(["rg", "--no-config", "-uuu", "--count", "-F", ABSENT, "."], workspace.source)
    return [
        ("First index", "Reading every file, by ripgrep", first.wall, reading),
        ("First index", "Running ctags", first.wall, _seconds_of_ctags(workspace)),
        (
            "First index",
            "Storing as many bytes",
            first.wall,
            _seconds_to_store(first.size, workspace.root / "bytes"),
        ),
        (
            "Update",
            "Examining every file, by `du`, shared among the cores",
            median(measure(update, workspace.log("update")).wall for _ in range(REPEATS)),
            _seconds(["du", "-s"], workspace.source) / CORES,
        ),
    ]


def _answering(workspace: Workspace) -> list[tuple[str, str, float, float]]:
    words = [query.value for query in workspace.queries_of(RARE_WORD)]
    grep: Command = [DESCRY, "grep", "--data", workspace.index("descry")]
    run = partial(run_counting_lines, directory=workspace.source)
    with fresh_server(workspace) as site:
        results = [_beside_its_bytes(site, results_page({"full": word})) for word in words]
        source = _beside_its_bytes(site, long_source_page(workspace, 20_000)[0])
        commands = [
            take_turns({"descry": partial(run, [*grep, word]), "limit": partial(run, ["true"])})
            for word in words
        ]
    return [
        ("First page for a rare word", "Sending it ready-made", *_means(results)),
        ("Source page near 20,000 lines", "Sending it ready-made", *_means([source])),
        ("`grep` of a rare word", "Running `true`", *_means(commands)),
    ]


def limits(workspace: Workspace) -> Section:
    section = Section("The machine's own limits")
    rows = _indexing(workspace) + _answering(workspace)
    section.figures |= {f"{figure}: {limit}": seconds for figure, limit, *seconds in rows}
    section.table(
        ["Figure", "descry", "Limit", "It takes", "descry ÷ limit"],
        [
            [figure, duration(ours), limit, duration(least), f"{ours / least:.1f}×"]
            for figure, limit, ours, least in rows
        ],
    )
    return section
