"""Rows measured over HTTP: the first page of results, many clients at once, and a long source page."""

import json
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from urllib.parse import quote, urlencode

from . import trees
from .contestants import PROJECT, descry_query, opengrok_parameters, zoekt_query
from .processes import BenchmarkError, output_of
from .queries import NO_LITERALS, draw
from .report import Section, duration, mebibytes
from .servers import Site, serve_descry, serve_opengrok, serve_zoekt
from .timing import Answer, Trial, take_turns
from .workspace import Workspace

# The two engines split words and choose files by slightly different rules.
TOLERANCE = 0.1
WARM_UP_SECONDS = 10
LOAD_SECONDS = 10


@contextmanager
def _sites(workspace: Workspace, peer: str) -> Iterator[dict[str, Site]]:
    with ExitStack() as stack:
        sites = {"descry": stack.enter_context(serve_descry(workspace))}
        if peer in workspace.peers:
            sites[peer] = stack.enter_context((serve_zoekt if peer == "Zoekt" else serve_opengrok)(workspace))
        for name in filter(workspace.has_index, sites):
            trees.warm(trees.files_in(workspace.index(name)))
        yield sites


def results_page(boxes: dict[str, str]) -> str:
    return "/search?" + urlencode({**boxes, "xrd": 1})


def fetch_page(site: Site, path: str) -> Answer:
    seconds, page = site.fetch(path)
    return Answer(seconds, len(page))


def _warm_up(site: Site, paths: list[str]) -> None:
    """Lets a just-in-time compiler do its work."""
    deadline = time.monotonic() + WARM_UP_SECONDS
    for path in paths:
        if time.monotonic() < deadline:
            site.fetch(path)


def first_page(workspace: Workspace) -> Section:
    section = Section("First page of results over HTTP")
    others = filter(None, map(opengrok_parameters, draw(workspace.files, workspace.seed + 1, 30)))
    other_pages = [results_page(boxes) for boxes in others]
    Random(workspace.seed).shuffle(other_pages)
    trials = []
    with _sites(workspace, "OpenGrok") as sites:
        for site in sites.values():
            _warm_up(site, other_pages)
        for query in workspace.queries:
            if boxes := opengrok_parameters(query):
                path = results_page(boxes)
                outcomes = take_turns({name: partial(fetch_page, site, path) for name, site in sites.items()})
                for name, site in sites.items():
                    outcomes[name].hits = site.count_files(boxes)
                # Each has its own idea of a definition.
                is_checked = "OpenGrok" in sites and query.form != "definition"
                trials.append(
                    Trial(query.group, path, outcomes["OpenGrok"].hits if is_checked else None, outcomes)
                )
                trials[-1].check_hits(TOLERANCE)
    section.table_of_trials(trials, "OpenGrok's files")
    section.faster_in_trials("First page over HTTP", "OpenGrok", 20, trials)
    return section


def _load(site: Site, paths: list[str], script: Path) -> tuple[float, int]:
    """Requests a second, and how many requests failed."""
    script.write_text(
        f"local paths, sent = {{{', '.join(map(json.dumps, paths))}}}, 0\n"
        "function request() sent = sent + 1; return wrk.format('GET', paths[sent % #paths + 1]) end\n"
    )
    options = ["--threads=1", "--connections=64", f"--duration={LOAD_SECONDS}s", "--timeout=60s"]
    output = output_of(["wrk", *options, "--script", script, site.url]).decode()
    failures = re.findall(r"(?:connect|read|write|timeout|responses:) (\d+)", output)
    return float(re.findall(r"Requests/sec: *([\d.]+)", output)[0]), sum(map(int, failures))


def throughput(workspace: Workspace) -> Section:
    section = Section("First pages under 64 connections")
    if not shutil.which("wrk"):
        raise BenchmarkError("wrk is not on PATH")
    # A few scans of the whole text would fill the time, and Zoekt's page gives up on them.
    queries = [query for query in workspace.queries if query.group != NO_LITERALS]
    Random(workspace.seed).shuffle(queries)
    paths = {
        "descry": ["/search?" + urlencode({"q": descry_query(query), "xrd": 1}) for query in queries],
        "Zoekt": ["/search?" + urlencode({"q": zoekt_query(query), "num": 25}) for query in queries],
    }
    loads: dict[str, tuple[float, int]] = {}
    for name, serve in {"descry": serve_descry, "Zoekt": serve_zoekt}.items():
        if name in ["descry", *workspace.peers]:
            # One server at a time, so that neither runs during the other's backlog.
            with serve(workspace) as site:
                trees.warm(trees.files_in(workspace.index(name)))
                loads[name] = _load(site, paths[name], workspace.root / "requests.lua")
    section.figures |= loads
    rows = [[name, f"{rate:,.1f}", str(failures)] for name, (rate, failures) in loads.items()]
    section.table(["", "Requests a second", "Failed"], rows)
    failed = any(failures > 0 or rate == 0 for rate, failures in loads.values())
    ratio = loads["descry"][0] / loads["Zoekt"][0] if "Zoekt" in loads and not failed else None
    section.faster("Requests a second", "Zoekt", 3, ratio, "requests failed" if failed else "")
    return section


def _seconds_in_browser(urls: dict[str, str]) -> dict[str, float]:
    if not all(map(shutil.which, ["chromium", "npm"])):
        return {}
    output_of([PROJECT / "scripts/install-node-modules"])
    output = output_of(["node", PROJECT / "tests/browser/time_to_usable.mjs", "--runs=3", *urls.values()])
    pages = zip(urls, map(json.loads, output.splitlines()), strict=True)
    return {name: page["usable_ms"] / 1000 for name, page in pages}


def long_source_page(workspace: Workspace, wanted_lines: int) -> tuple[str, int]:
    """The address of the source file that is nearest to that length, and its number of lines."""
    largest = sorted(trees.source_files(workspace.files), key=lambda file: file.stat().st_size)[-300:]
    lines = {file: file.read_bytes().count(b"\n") for file in largest}
    file = min(lines, key=lambda file: abs(lines[file] - wanted_lines))
    return "/xref/" + quote(bytes(file.relative_to(workspace.source))), lines[file]


def source_page(workspace: Workspace, wanted_lines: int = 20_000) -> Section:
    title = f"Source page near {wanted_lines:,} lines"
    section = Section(title)
    path, lines = long_source_page(workspace, wanted_lines)
    with _sites(workspace, "OpenGrok") as sites:
        for site in sites.values():
            _warm_up(site, [path] * 30)
        served = take_turns({name: partial(fetch_page, site, path) for name, site in sites.items()})
        usable = _seconds_in_browser({name: site.url + path for name, site in sites.items()})

    section.blocks.append(f"`{path}` has {lines:,} lines.")
    section.trials.append(Trial("source page", path, None, served))
    section.figures |= usable
    rows = [
        [
            name,
            duration(page.seconds),
            mebibytes(page.hits),
            duration(usable[name]) if usable else "no Chromium",
        ]
        for name, page in served.items()
    ]
    section.table(["", "Served", "Size", "Usable in Chromium"], rows)
    ratio = served["OpenGrok"].seconds / served["descry"].seconds if "OpenGrok" in served else None
    section.faster(f"{title}, served", "OpenGrok", 10, ratio)
    ratio = usable["OpenGrok"] / usable["descry"] if "OpenGrok" in usable else None
    section.faster(f"{title}, usable", "OpenGrok", 3, ratio, "" if usable else "no Chromium")
    return section
