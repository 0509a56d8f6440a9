"""Reads the options, runs the chosen rows, and writes the report."""

import argparse
import json
import os
import re
import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from . import (
    feature_rows,
    hit_rows,
    index_rows,
    limit_rows,
    live_rows,
    navigation_rows,
    ranking_rows,
    repository_rows,
    trees,
    web_rows,
)
from .contestants import PEERS, is_installed
from .processes import BenchmarkError, memory_size
from .report import Section, markdown_table, mebibytes
from .workspace import Workspace, progress

ROWS: dict[str, Callable[[Workspace], Section]] = {
    "index": index_rows.first_index,
    "hits": hit_rows.every_hit,
    "page": web_rows.first_page,
    "load": web_rows.throughput,
    "source": web_rows.source_page,
    "longest": partial(web_rows.source_page, wanted_lines=60_000),
    "ranking": ranking_rows.ranking,
    "grep": live_rows.grep,
    "saved": live_rows.saved_file,
    "navigation": navigation_rows.navigation,
    "update": index_rows.update,
    "projects": index_rows.projects,
    "growth": index_rows.growth,
    "limits": limit_rows.limits,
    "features": feature_rows.source_features,
    "history": repository_rows.history,
    "revision": repository_rows.revision,
    "history-features": feature_rows.history_features,
}
NEED_A_REPOSITORY = {"history", "revision", "history-features"}


def some_of(choices: Iterable[str]) -> Callable[[str], list[str]]:
    known = {choice.lower(): choice for choice in choices}

    def parse(text: str) -> list[str]:
        names = list(filter(None, text.lower().split(",")))
        if unknown := [name for name in names if name not in known]:
            raise argparse.ArgumentTypeError(f"{unknown[0]} is not one of {', '.join(known)}")
        return [known[name] for name in names]

    return parse


def directory(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a directory")
    return Path(text).resolve()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("bench/run", description="Measures descry beside its peers.")
    add = parser.add_argument
    add("corpus", type=directory, help="a source tree; it is copied, and never changed")
    add("--rows", type=some_of(ROWS), help=f"some of {','.join(ROWS)} (default: all)")
    add("--peers", type=some_of(PEERS), default=list(PEERS), help=f"some of {','.join(PEERS).lower()}")
    add("--work", type=Path, help="keeps indexes, counts and reports (default: in the cache directory)")
    add("--prepare", action="store_true", help="only copy the corpus and take ripgrep's counts")
    add("--reuse", action="store_true", help="in the index row, keep peers' earlier indexes and figures")
    add("--seed", type=int, default=1)
    add("--per-class", type=int, default=30, metavar="N", help="queries in each class (default: 30)")
    add("--time-limit", type=float, default=2, metavar="SECONDS", help="for a peer's query (default: 2)")
    add("--repository", type=directory, help="a Git repository, for the rows on history and revisions")
    add("--opengrok-url", metavar="URL", help="a running OpenGrok that serves this corpus, without projects")
    arguments = parser.parse_args()
    if arguments.per_class < 1 or arguments.time_limit <= 0:
        parser.error("--per-class and --time-limit must be positive")
    return arguments


def open_workspace(arguments: argparse.Namespace) -> Workspace:
    if not shutil.which("rg"):
        raise BenchmarkError("ripgrep is not on PATH; install it")
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    served = ["OpenGrok"] if arguments.opengrok_url else []
    workspace = Workspace(
        corpus=arguments.corpus,
        root=(arguments.work or cache / "descry-bench" / arguments.corpus.name).resolve(),
        peers=[peer for peer in arguments.peers if is_installed(peer) or peer in served],
        seed=arguments.seed,
        per_class=arguments.per_class,
        time_limit=arguments.time_limit,
        reuse=arguments.reuse,
        repository=arguments.repository,
        opengrok_url=arguments.opengrok_url,
    )
    workspace.claim()
    return workspace


def introduction(workspace: Workspace, rows: list[str]) -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = memory_size() / (1 << 30)
    absent = [peer for peer in PEERS if peer not in workspace.peers]
    return (
        f"# {workspace.corpus.name}\n\n"
        f"{len(workspace.files):,} files, {mebibytes(trees.size_of(workspace.files))}. "
        f"Seed {workspace.seed}, up to {workspace.per_class} queries in each class.\n"
        f"{os.cpu_count()} cores of {processor[1] if processor else os.uname().machine}, {memory:.0f} GiB; "
        f"load average {os.getloadavg()[0]:.1f} at the start.\n"
        f"Peers absent or left out: {', '.join(absent) or 'none'}. "
        f"Rows left out: {', '.join(row for row in ROWS if row not in rows) or 'none'}."
    )


def run_rows(workspace: Workspace, rows: list[str]) -> bool:
    """Saves after each row, and carries on past one that fails. Returns whether none did."""
    output = workspace.root / "reports" / time.strftime("%Y%m%d-%H%M%S")
    output.mkdir(parents=True, exist_ok=True)
    sections: dict[str, Section] = {}
    succeeded = True

    def show(markdown: str) -> None:
        print(markdown, end="\n\n", flush=True)
        with (output / "report.md").open("a") as report:
            report.write(markdown + "\n\n")

    show(introduction(workspace, rows))
    for row in rows:
        progress(f"row {row}")
        try:
            sections[row] = ROWS[row](workspace)
        except (BenchmarkError, OSError) as error:
            sections[row] = Section(
                row, [f"Failed: {error}"], [(f"Row `{row}`", "", "failed", "not measured")]
            )
            succeeded = False
        show(sections[row].markdown())
        (output / "raw.json").write_text(json.dumps({name: asdict(done) for name, done in sections.items()}))
    targets = [target for section in sections.values() for target in section.targets]
    show("## Targets\n\n" + markdown_table(["What", "Target", "Measured", "Verdict"], targets))
    progress(f"the report and each query's times are in {output}")
    return succeeded


def main() -> int:
    arguments = parse_arguments()
    # Unwinding stops the servers and restores edited files.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        workspace = open_workspace(arguments)
        if arguments.prepare:
            workspace.expected_hits(workspace.queries)
            return 0
        usual = [row for row in ROWS if arguments.repository or row not in NEED_A_REPOSITORY]
        return 0 if run_rows(workspace, arguments.rows or usual) else 1
    except (BenchmarkError, OSError) as error:
        print(f"bench/run: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


sys.exit(main())
