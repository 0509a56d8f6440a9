"""Each feature through each interface that has it. No peer has them all, so these rows have no targets."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import quote

from . import trees
from .contestants import DESCRY
from .live_rows import fresh_server, run_counting_lines
from .navigation_rows import function_names
from .processes import BenchmarkError, Command, output_of
from .report import Section, duration
from .repository_rows import clone_of
from .servers import Site
from .workspace import Workspace

# What is asked about, by the name that the requests below give it.
Subject = dict[str, str]


@dataclass(frozen=True)
class Feature:
    title: str
    page: str
    rest: str = ""
    tool: str = ""  # An MCP tool's name, then its arguments as NAME=VALUE.
    command: str = ""


SOURCE_FEATURES = [
    Feature("Search", "/search?q={name}&xrd=1", "search?q={name}", "search query={name}", "search {name}"),
    Feature("Completion", "/complete?q={start}", "suggest?field=full&caret=3&full={start}"),
    Feature("Go to file", "/find/file?text={file}", tool="find_files name={file}"),
    Feature("Go to symbol", "/find/symbol?text={name}"),
    Feature("A file", "/xref/{path}", "file/content?path=/{path}", "read path={path}"),
    Feature("A directory", "/xref/{directory}", "list?path=/{directory}", "read path={directory}"),
    Feature("Outline", "", "file/defs?path=/{path}", "outline path={path}", "outline {path}"),
    Feature(
        "Definition",
        "/search?defs={name}&xrd=1",
        "search?def={name}",
        "definition name={name}",
        "symbol --no-uses {name}",
    ),
    Feature(
        "References",
        "/symbol/?name={name}",
        "search?symbol={name}",
        "references name={name}",
        "symbol {name}",
    ),
    Feature(
        "Callers", "/symbol/?name={name}&view=callers", tool="callers name={name}", command="callers {name}"
    ),
]
HISTORY_FEATURES = [
    Feature("A file's log", "/history/{path}", "history?path=/{path}", "history path={path}", "log {path}"),
    Feature("Blame", "/xref/{path}?a=true", "annotation?path=/{path}", "blame path={path}", "blame {path}"),
    Feature("A commit", "/commit/?r={commit}", tool="diff path= revision={commit}"),
    Feature(
        "An old version",
        "/xref/{path}?r={commit}",
        "file/content?path=/{path}&revision={commit}",
        "read path={path} revision={commit}",
    ),
    Feature(
        "Commits by message",
        "/commits?message={word}",
        tool="history path= message={word}",
        command="log --limit 25 --grep {word}",
    ),
    Feature(
        "`hist:`",
        "/search?hist={word}",
        "search?hist={word}",
        "search query=hist:{word}",
        "search hist:{word}",
    ),
]


def _get(site: Site, template: str, subject: Subject) -> float:
    return site.fetch(template.format_map({name: quote(value) for name, value in subject.items()}))[0]


def _call(site: Site, template: str, subject: Subject) -> float:
    tool, *arguments = (word.format_map(subject) for word in template.split())
    call = {"name": tool, "arguments": dict(argument.split("=", 1) for argument in arguments)}
    start = time.perf_counter()
    reply = site.post("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})
    if "error" in reply or reply["result"].get("isError"):
        raise BenchmarkError(f"{tool} failed: {json.dumps(reply)[:300]}")
    return time.perf_counter() - start


def _measure(title: str, workspace: Workspace, features: list[Feature], subjects: list[Subject]) -> Section:
    def run(_: Site, template: str, subject: Subject) -> float:
        name, *arguments = (word.format_map(subject) for word in template.split())
        command: Command = [DESCRY, name, "--data", workspace.index("descry"), *arguments]
        return run_counting_lines(command, workspace.source).seconds

    section = Section(title)
    rows = []
    with fresh_server(workspace) as site:
        # Each interface gets its own subjects, so that none finds another's answer cached.
        for feature in features:
            rest = feature.rest and f"/api/v1/{feature.rest}"
            ways: list[tuple[Callable[[Site, str, Subject], float], str]]
            ways = [(_get, feature.page), (_get, rest), (_call, feature.tool), (run, feature.command)]
            times = [
                [ask(site, template, subject) for subject in subjects[number :: len(ways)] if template]
                for number, (ask, template) in enumerate(ways)
            ]
            section.figures[feature.title] = times
            cells = [f"{duration(median(each))}; {duration(max(each))}" if each else "" for each in times]
            rows.append([feature.title, *cells])
    section.table(["Median; slowest", "Page", "REST", "MCP", "Terminal"], rows)
    return section


def _sources(workspace: Workspace, count: int) -> list[Path]:
    files = trees.source_files(workspace.files)
    chosen = Random(workspace.seed).sample(files, min(count, len(files)))
    return [file.relative_to(workspace.source) for file in chosen]


def source_features(workspace: Workspace) -> Section:
    count = 4 * workspace.per_class
    names = function_names(workspace.files, workspace.seed, count)
    subjects = [
        {
            "name": name,
            "start": name[:3],
            "path": str(path),
            "file": path.stem,
            "directory": str(path).removesuffix(path.name),
        }
        for name, path in zip(names, _sources(workspace, count), strict=False)
    ]
    return _measure("Features of the source", workspace, SOURCE_FEATURES, subjects)


def history_features(workspace: Workspace) -> Section:
    # A work directory of its own, whose source is the clone.
    inner = replace(workspace, root=workspace.root / "with-history")
    trees.remove(inner.root)
    inner.root.mkdir()
    clone_of(workspace).rename(inner.root / "source")
    subjects = []
    for path in _sources(inner, 4 * workspace.per_class):
        last = output_of(["git", "log", "-1", "--format=%H %s", "--", path], inner.source)
        commit, *words = last.decode(errors="replace").split()
        word = max(filter(str.isalpha, words), key=len, default="fix")
        subjects.append({"path": str(path), "commit": commit, "word": word})
    return _measure("Features of the history", inner, HISTORY_FEATURES, subjects)
