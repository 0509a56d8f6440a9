"""Rows measured while a server keeps the index fresh: `descry grep`, and a saved file."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from . import trees
from .contestants import DESCRY
from .hit_rows import TOLERANCE
from .processes import Command, timed_output
from .queries import NO_LITERALS, RARE_WORD, Query, draw_scans
from .report import Section, duration
from .servers import Site, serve_descry, wait_until
from .timing import Answer, Trial, take_turns
from .workspace import Workspace

PATTERNS_WITHOUT_LITERALS = 5
SAVED_FILES = 7


def _seconds_until_searchable(site: Site, file: Path) -> float:
    """Returns once the file is restored, and the index has that too."""
    word = f"saved_at_{time.time_ns()}"
    with trees.appended([file], f"int {word};"):
        start = time.perf_counter()
        wait_until(lambda: site.count_files({"full": word}) > 0, f"an edit of {file} to be found")
        seconds = time.perf_counter() - start
    wait_until(lambda: site.count_files({"full": word}) == 0, f"an edit of {file} to be forgotten")
    return seconds


def _files_to_edit(workspace: Workspace, count: int) -> list[Path]:
    return Random(workspace.seed).choices(trees.source_files(workspace.files), k=count)


@contextmanager
def fresh_server(workspace: Workspace) -> Iterator[Site]:
    with serve_descry(workspace, keep_fresh=True) as site:
        trees.warm([*workspace.files, *trees.files_in(workspace.index("descry"))])
        # Shows that the server has finished starting, and is watching.
        _seconds_until_searchable(site, _files_to_edit(workspace, 1)[0])
        yield site


def run_counting_lines(command: Command, directory: Path) -> Answer:
    seconds, output = timed_output(command, directory, statuses=(0, 1))
    return Answer(seconds, output.count(b"\n"))


def _try(query: Query, commands: dict[str, Command], directory: Path) -> Trial:
    pattern = query.value  # Words are found inside longer ones too, as people run grep.
    outcomes = take_turns(
        {name: partial(run_counting_lines, [*start, pattern], directory) for name, start in commands.items()}
    )
    trial = Trial(query.group, pattern, outcomes["ripgrep"].hits, outcomes)
    trial.check_hits(TOLERANCE)
    return trial


def grep(workspace: Workspace) -> Section:
    section = Section("Whole processes at a terminal")
    commands: dict[str, Command] = {
        "descry": [DESCRY, "grep", "--data", workspace.index("descry"), "-n"],
        "ripgrep": ["rg", "--no-config", "-uu", "-n"],
    }
    with_csearch = dict(commands)
    if "csearch" in workspace.peers:
        os.environ["CSEARCHINDEX"] = str(workspace.index("csearch") / "index")
        with_csearch["csearch"] = ["csearch", "-n"]
    with fresh_server(workspace):
        words = [_try(query, with_csearch, workspace.source) for query in workspace.queries_of(RARE_WORD)]
        patterns = workspace.queries_of(NO_LITERALS)[:PATTERNS_WITHOUT_LITERALS]
        shapes = [_try(query, commands, workspace.source) for query in patterns]
        scans = [_try(query, commands, workspace.source) for query in draw_scans(workspace.seed)]
    section.table_of_trials(words + shapes + scans, "ripgrep's hits")
    section.faster_in_trials("`descry grep` of a rare word", "ripgrep", 100, words)
    section.faster_in_trials("`descry grep` of a rare word", "csearch", 10, words)
    section.faster_in_trials("A regex without literals", "ripgrep", 2, shapes)
    section.faster_in_trials("A pattern that the index cannot narrow", "ripgrep", 2, scans)
    return section


def saved_file(workspace: Workspace) -> Section:
    section = Section("From a saved file to a search that finds it")
    with fresh_server(workspace) as site:
        times = [_seconds_until_searchable(site, file) for file in _files_to_edit(workspace, SAVED_FILES)]
    section.figures["seconds"] = times
    section.table(
        ["Files", "Median", "Slowest"], [[str(len(times)), duration(median(times)), duration(max(times))]]
    )
    section.at_most(f"A saved file becomes searchable, slowest of {len(times)}", 1, max(times), " s")
    return section
