"""Every hit of a query, by each engine's own clock and without serialising the result."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from . import trees
from .contestants import QUERY_TIMER, descry_query, livegrep_query, zoekt_query
from .processes import memory_size
from .queries import RARE_WORD, Query
from .report import Section, by_group, duration
from .servers import line_timer, serve_zoekt
from .timing import Answer, Trial, compare, take_turns
from .workspace import Workspace, progress

# Takes a query and a time limit.
Engine = Callable[[Query, float], Answer]

TARGETS = {"Zoekt": 3, "livegrep": 2}
TOLERANCE = 0.01
USABLE_MEMORY = 0.8
# A peer is stopped no sooner than at this multiple of descry's time, which is past every target.
LIMIT_FACTOR = 4


@contextmanager
def descry_engine(workspace: Workspace, data: Path | None = None) -> Iterator[Engine]:
    with line_timer([QUERY_TIMER, data or workspace.index("descry")], workspace.log("descry-timer")) as ask:
        yield lambda query, _: ask(descry_query(query))


@contextmanager
def zoekt_engine(workspace: Workspace) -> Iterator[Engine]:
    with serve_zoekt(workspace) as site:

        def search(query: Query, limit: float) -> Answer:
            # It finds and counts every line, but sends one.
            options = {"ShardMaxMatchCount": 1 << 40, "TotalMaxMatchCount": 1 << 40}
            options |= {"MaxDocDisplayCount": 1, "MaxMatchDisplayCount": 1, "MaxWallTime": int(limit * 1e9)}
            result = site.post("/api/search", {"Q": zoekt_query(query), "Opts": options})["Result"]
            seconds = result["Duration"] / 1e9
            return Answer(seconds, result["MatchCount"], stopped=seconds >= limit)

        yield search


@contextmanager
def livegrep_engine(workspace: Workspace) -> Iterator[Engine]:
    index = workspace.index("livegrep") / "index"
    with line_timer(["livegrep-timer", "search", index], workspace.log("livegrep-timer")) as ask:

        def search(query: Query, limit: float) -> Answer:
            answer = ask(f"{limit}\t{livegrep_query(query)}")
            return replace(answer, stopped=answer.seconds >= limit * 0.999)

        yield search


def _start_cold(
    workspace: Workspace, section: Section, stack: ExitStack, names: list[str]
) -> dict[str, Engine]:
    starters = {"descry": descry_engine, "Zoekt": zoekt_engine, "livegrep": livegrep_engine}
    indexes = {name: workspace.index(name) for name in names}
    engines: dict[str, Engine] = {}
    rows = []
    for name, index in indexes.items():
        trees.evict(trees.files_in(index))
        start = time.perf_counter()
        engines[name] = stack.enter_context(starters[name](workspace))
        started = time.perf_counter() - start
        first = engines[name](workspace.queries_of(RARE_WORD)[0], 60)
        rows.append([name, duration(started), duration(first.seconds), f"{first.hits:,}"])
    section.table(["With the index out of the page cache", "Start", "First query", "Hits"], rows)
    return engines


def _try(query: Query, engines: dict[str, Engine], time_limit: float, expected: int | None) -> Trial:
    limit = time_limit

    def ask(name: str) -> Answer:
        nonlocal limit
        answer = engines[name](query, limit)
        if name == "descry":
            limit = max(limit, LIMIT_FACTOR * answer.seconds)
        return answer

    names = [name for name in engines if name != "livegrep" or livegrep_query(query)]
    trial = Trial(
        query.group, query.value, expected, take_turns({name: partial(ask, name) for name in names})
    )
    trial.check_hits(TOLERANCE)
    return trial


def _rounds(workspace: Workspace) -> list[list[str]]:
    """Who takes turns with whom. Indexes that do not fit in memory together would be timed from the disk."""
    peers = [peer for peer in TARGETS if peer in workspace.peers]
    size = sum(workspace.index_cost(name).size for name in ["descry", *peers])
    if size < USABLE_MEMORY * memory_size() or len(peers) < 2:
        return [["descry", *peers]]
    return [["descry", peer] for peer in peers]


def _run_round(workspace: Workspace, section: Section, names: list[str]) -> list[Trial]:
    expected = workspace.expected_hits(workspace.queries)
    trials: list[Trial] = []
    with ExitStack() as stack:
        engines = _start_cold(workspace, section, stack, names)
        for query in workspace.queries:
            if not trials or trials[-1].group != query.group:
                progress(query.group)
                # Some machines drop pages that lay unused for a minute.
                for name in engines:
                    trees.warm(trees.files_in(workspace.index(name)))
            trials.append(_try(query, engines, workspace.time_limit, expected.get(query)))
    section.table_of_trials(trials, "ripgrep's hits")
    return trials


def every_hit(workspace: Workspace) -> Section:
    section = Section("Every hit of a query")
    trials = [trial for names in _rounds(workspace) for trial in _run_round(workspace, section, names)]
    for peer, factor in TARGETS.items():
        section.faster_in_trials("Every hit", peer, factor, trials)
    ratios = {group: compare(members, "Zoekt").ratio for group, members in by_group(trials).items()}
    # A void class counts as the worst, since nothing shows that it is not slower.
    worst = min(ratios, key=lambda group: ratios[group] or 0)
    remark = f", {worst}{'' if ratios[worst] else ': unequal work'}" if "Zoekt" in workspace.peers else ""
    section.faster("Every hit, worst class", "Zoekt", 1, ratios[worst], remark)
    return section
