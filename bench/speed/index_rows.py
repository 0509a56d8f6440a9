"""Rows about indexing: the first index, updates, growth and many projects."""

import time
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import geometric_mean, median

from . import trees
from .contestants import index_command, is_installed
from .hit_rows import descry_engine
from .processes import measure
from .queries import RARE_WORD, draw
from .report import Section, duration, mebibytes
from .timing import Trial, take_turns
from .workspace import IndexCost, Workspace

REPEATS = 3
# Short runs vary by more than the few per cent that they must show, so they are repeated more.
MOST_REPEATS = 21
REPEATING_SECONDS = 25
PROJECTS = 1000


def add_costs(section: Section, costs: dict[str, IndexCost]) -> None:
    section.figures |= {name: asdict(cost) for name, cost in costs.items()}
    rows = [
        [name, duration(cost.wall), duration(cost.cpu), mebibytes(cost.size), mebibytes(cost.peak_bytes)]
        for name, cost in costs.items()
    ]
    section.table(["", "Wall", "CPU", "Size", "Peak memory"], rows)


def _median_cost(costs: list[IndexCost]) -> IndexCost:
    """With the highest peak of memory."""
    middle = sorted(costs, key=lambda cost: cost.wall)[len(costs) // 2]
    return replace(middle, peak_bytes=max(cost.peak_bytes for cost in costs))


def median_costs(
    workspace: Workspace, source: Path, variants: dict[str, tuple[str | Path, ...]]
) -> dict[str, IndexCost]:
    """descry's first index with each set of options, in turns. The last one stays in `scratch`."""
    costs: dict[str, list[IndexCost]] = {name: [] for name in variants}
    for count in range(MOST_REPEATS):
        spent = sum(cost.wall for each in costs.values() for cost in each)
        if count >= REPEATS and spent > REPEATING_SECONDS:
            break
        for name, options in variants.items():
            costs[name].append(workspace.build("descry", source, workspace.root / "scratch", options))
    return {name: _median_cost(each) for name, each in costs.items()}


def first_index(workspace: Workspace) -> Section:
    section = Section("First index")
    peers = list(filter(is_installed, workspace.peers))
    reused = list(filter(workspace.has_index, peers)) if workspace.reuse else []
    # descry's build is short enough to fall into one of the machine's slow spells, so it is repeated.
    builds = []
    for share in range(REPEATS):
        builds.append(workspace.build("descry", workspace.source, workspace.root / "descry"))
        for name in peers[share::REPEATS]:
            if name not in reused:
                workspace.rebuild_index(name)
    workspace.record("descry", _median_cost(builds))
    costs = {name: workspace.index_cost(name) for name in ["descry", *peers]}
    add_costs(section, costs)
    if reused:
        section.blocks.append(f"Figures from an earlier run: {', '.join(reused)}.")

    ours = costs["descry"]
    for peer, factor in {"Zoekt": 4, "OpenGrok": 12}.items():
        ratio = costs[peer].wall / ours.wall if peer in costs else None
        section.faster(
            "First index", peer, factor, ratio, ", against an earlier run" if peer in reused else ""
        )
    limit = 0.6 if workspace.corpus.name.startswith("linux") else 0.5
    section.at_most("Index size", limit, ours.size / trees.size_of(workspace.files), "× the source")
    section.at_most("Peak memory while indexing", 512, ours.peak_bytes / (1 << 20), " MiB")
    return section


def update(workspace: Workspace) -> Section:
    section = Section("Updating the index")
    data = workspace.root / "scratch"
    run = partial(measure, index_command("descry", workspace.source, data), workspace.log("update"))
    sources = trees.source_files(workspace.files)
    random = Random(workspace.seed)
    firsts = []
    times: dict[str, list[float]] = {"nothing changed": [], "ten files changed": []}
    for _ in range(REPEATS):
        firsts.append(workspace.build("descry", workspace.source, data).wall)
        for _ in range(REPEATS):
            times["nothing changed"].append(run().wall)
            edited = random.sample(sources, min(10, len(sources)))
            with trees.appended(edited, f"int added_{time.time_ns()};"):
                times["ten files changed"].append(run().wall)
            run()  # Takes in the restored files.
    first = median(firsts)
    section.figures |= {"first index": firsts, **times}
    rows = [[name, duration(median(seconds))] for name, seconds in times.items()]
    section.table(["", "Wall"], [["first index", duration(first)], *rows])
    for name, seconds in times.items():
        section.at_most(f"`descry index`, {name}", 3, 100 * median(seconds) / first, "% of the first")
    return section


def _tenth(workspace: Workspace) -> Path:
    """A random tenth of the files, with neighbours together in up to a thousand top-level directories."""
    root = workspace.root / f"tenth-{workspace.seed}"
    if not root.exists():
        files = sorted(Random(workspace.seed).sample(workspace.files, max(1, len(workspace.files) // 10)))
        originals = {
            Path(f"project{number * PROJECTS // len(files):03}", file.relative_to(workspace.source)): file
            for number, file in enumerate(files)
        }
        trees.make_tree(root, originals)
    return root


def projects(workspace: Workspace) -> Section:
    source = _tenth(workspace)
    count = len(list(source.iterdir()))
    section = Section(f"{count:,} small projects")
    costs = median_costs(workspace, source, {"as one project": (), "as many": ("--projects",)})
    add_costs(section, costs)
    one, many = costs.values()
    section.at_most(f"{count:,} projects, indexing time", 1.5, many.wall / one.wall, "× one")
    section.at_most(f"{count:,} projects, index size", 1.5, many.size / one.size, "× one")
    return section


def growth(workspace: Workspace) -> Section:
    section = Section("Growth, from a tenth of the corpus to the whole")
    source = _tenth(workspace)
    files = trees.files_in(source)
    whole = workspace.index_cost("descry")
    tenth = median_costs(workspace, source, {"tenth": ()})["tenth"]
    add_costs(section, {"tenth": tenth, "whole": whole})
    # The tenth is of the files; its share of the bytes differs a little.
    scale = 10 * trees.size_of(files) / trees.size_of(workspace.files)
    section.blocks.append(
        f"The whole holds {10 / scale:.1f} times the bytes; ratios of cost are scaled to 10."
    )
    section.at_most("Ten times the source, indexing time", 11, scale * whole.wall / tenth.wall, "×")
    section.at_most("Ten times the source, index size", 11, scale * whole.size / tenth.size, "×")

    words = [query for query in draw(files, workspace.seed, workspace.per_class) if query.group == RARE_WORD]
    trees.warm(trees.files_in(workspace.index("descry")))
    with descry_engine(workspace, workspace.root / "scratch") as small, descry_engine(workspace) as large:
        section.trials = [
            Trial(
                word.group,
                word.value,
                None,
                take_turns({"tenth": partial(small, word, 0), "whole": partial(large, word, 0)}),
            )
            for word in words
        ]
    ratios = [trial.outcomes["whole"].seconds / trial.outcomes["tenth"].seconds for trial in section.trials]
    hits = [sum(trial.outcomes[name].hits for trial in section.trials) for name in ("tenth", "whole")]
    section.blocks.append(
        f"{len(words)} rare words have {hits[0]:,} hits in the tenth, and {hits[1]:,} in the whole."
    )
    section.at_most("Ten times the source, a rare word", 3, geometric_mean(ratios), "×")
    return section
