"""Rows that need a Git repository: its history, and one more revision. Both work on a clone."""

from pathlib import Path
from random import Random

from . import trees
from .contestants import is_installed
from .index_rows import add_costs, median_costs
from .processes import BenchmarkError, output_of
from .report import Section
from .workspace import Workspace


def clone_of(workspace: Workspace) -> Path:
    if workspace.repository is None:
        raise BenchmarkError("it needs --repository")
    clone = workspace.root / "cloned/repository"
    trees.remove(clone)
    output_of(["git", "clone", "--no-hardlinks", "--", workspace.repository, clone])
    return clone


def _without_history(workspace: Workspace) -> tuple[str | Path, ...]:
    config = workspace.root / "no-history.toml"
    config.write_text("[history]\nenabled = false\n")
    return ("--config", config)


def history(workspace: Workspace) -> Section:
    section = Section("History, first index")
    clone = clone_of(workspace)
    commits = int(output_of(["git", "rev-list", "--count", "HEAD"], clone))
    section.blocks.append(f"{commits:,} commits. The ratio is of the time that history adds.")
    source = clone.parent  # OpenGrok looks for repositories only below its source root.
    costs = median_costs(
        workspace, source, {"descry": _without_history(workspace), "descry with history": ()}
    )
    ratio = None
    if "OpenGrok" in workspace.peers and is_installed("OpenGrok"):
        scratch = workspace.root / "scratch"
        costs["OpenGrok"] = workspace.build("OpenGrok", source, scratch)
        costs["OpenGrok with history"] = workspace.build("OpenGrok", source, scratch, ("-H", "-S"))
        if not any(scratch.glob("data/historycache/*")):
            raise BenchmarkError(f"OpenGrok read no history; see {workspace.log('OpenGrok-index')}")
        ours, theirs = (
            costs[f"{name} with history"].wall - costs[name].wall for name in ("descry", "OpenGrok")
        )
        ratio = theirs / ours if min(ours, theirs) > 0 else None
    add_costs(section, costs)
    remark = "too short a history to tell" if ratio is None and "OpenGrok" in costs else ""
    section.faster("History, first index", "OpenGrok", 5, ratio, remark)
    return section


def _files_to_change(files: list[Path], seed: int) -> list[Path]:
    """Source files that hold 1% of the bytes, or just under."""
    room = trees.size_of(files) // 100
    sources = trees.source_files(files)
    Random(seed).shuffle(sources)
    chosen = []
    for file in sources:
        if (size := file.stat().st_size) <= room:
            chosen.append(file)
            room -= size
    if not chosen:
        raise BenchmarkError("the repository has too few source files")
    return chosen


def revision(workspace: Workspace) -> Section:
    section = Section("One more revision")
    clone = clone_of(workspace)
    files = trees.files_in(clone)
    changed = _files_to_change(files, workspace.seed)
    share = trees.size_of(changed) / trees.size_of(files)
    section.blocks.append(f"The second revision changes {len(changed)} files, with {share:.2%} of the bytes.")
    git = [
        "git",
        "-c",
        "user.name=descry",
        "-c",
        "user.email=",
        "-c",
        "commit.gpgsign=false",
        "-c",
        "tag.gpgsign=false",
    ]
    output_of([*git, "tag", "benchmark-1"], clone)
    with trees.appended(changed, "int one_more_revision;"):
        output_of([*git, "commit", "--all", "--no-verify", "--message=Change 1% of the bytes"], clone)
    output_of([*git, "tag", "benchmark-2"], clone)
    output_of([*git, "reset", "--hard", "benchmark-1"], clone)

    globs = {"one revision": "benchmark-1", "two revisions": "benchmark-*"}
    options = {name: (*_without_history(workspace), "--revisions", glob) for name, glob in globs.items()}
    costs = median_costs(workspace, clone, options)
    add_costs(section, costs)
    one, two = costs.values()
    section.at_most("One more revision, time", 3, 100 * (two.wall / one.wall - 1), "% more")
    section.at_most("One more revision, space", 3, 100 * (two.size / one.size - 1), "% more")
    return section
