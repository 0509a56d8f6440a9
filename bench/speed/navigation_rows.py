"""Definitions, references and callers at a terminal, beside cscope and GNU Global."""

import os
import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import trees
from .contestants import DESCRY
from .live_rows import fresh_server, run_counting_lines
from .processes import BenchmarkError, Command, output_of
from .queries import DEFINITION, Sample
from .report import Section
from .timing import Trial, take_turns
from .workspace import Workspace, progress

C_SUFFIXES = {".c", ".cc", ".cpp", ".h", ".hpp"}
PROGRAMS = {"cscope": ["cscope"], "GNU Global": ["gtags", "global"]}
TARGET_FACTOR = 2
CALL = re.compile(r"(?:  |[(=.>] ?|return )(\w+)\(")

# What each contestant is asked. Global has no callers, so it gives references for them.
QUESTIONS: dict[str, dict[str, list[str]]] = {
    "definition": {"descry": ["symbol", "--no-uses"], "cscope": ["-1"], "GNU Global": ["-d"]},
    "references": {"descry": ["symbol"], "cscope": ["-0"], "GNU Global": ["-r"]},
    "callers": {"descry": ["callers"], "cscope": ["-3"], "GNU Global": ["-r"]},
}


def function_names(files: list[Path], seed: int, count: int) -> list[str]:
    """Of functions that the sampled files both define and call."""
    sample = Sample(files, seed)
    defined = {match[2] for match in map(DEFINITION.match, sample.lines) if match and match[2]}
    called = {name for line in sample.lines if line.endswith(";") for name in CALL.findall(line)}
    names = sorted(name for name in defined & called if not name.isupper())
    if not names:
        raise BenchmarkError("the corpus defines no C or C++ functions")
    return sample.random.sample(names, min(count, len(names)))


def _peer_index(
    workspace: Workspace, files: list[Path], build: Callable[[Path, Path], Command], name: str
) -> Path:
    """Built once. `build` takes the list of files and the index's directory."""
    index = workspace.root / name
    if not (index / "complete").exists():
        progress(f"{name} is indexing {workspace.source.name}")
        trees.remove(index)
        index.mkdir()
        paths = (bytes(file.relative_to(workspace.source)) for file in files)
        # The two quote spaces differently.
        (index / "files").write_bytes(b"".join(path + b"\n" for path in paths if b" " not in path))
        output_of(build(index / "files", index), workspace.source)
        (index / "complete").touch()
    trees.warm(trees.files_in(index))
    return index


def _start_cscope(workspace: Workspace, files: list[Path]) -> Command:
    def build(listing: Path, index: Path) -> Command:
        return ["cscope", "-b", "-q", "-k", "-i", listing, "-f", index / "cscope.out"]

    return ["cscope", "-d", "-q", "-L", "-f", _peer_index(workspace, files, build, "cscope") / "cscope.out"]


def _start_global(workspace: Workspace, files: list[Path]) -> Command:
    def build(listing: Path, index: Path) -> Command:
        return ["gtags", "-f", listing, index]

    os.environ |= {"GTAGSFORCECPP": "1", "GTAGSROOT": str(workspace.source)}
    os.environ["GTAGSDBPATH"] = str(_peer_index(workspace, files, build, "global"))
    return ["global", "--result=grep", "--literal"]


def _try(question: str, name: str, starts: dict[str, Command], workspace: Workspace) -> Trial:
    asked = QUESTIONS[question]
    ours: Command = [DESCRY, *asked["descry"], "--vimgrep", "--data", workspace.index("descry"), name]
    commands = {"descry": ours}
    commands |= {peer: [*start, *asked[peer], name] for peer, start in starts.items()}
    outcomes = take_turns(
        {who: partial(run_counting_lines, words, workspace.source) for who, words in commands.items()}
    )
    # Each reads the code in its own way, so counts differ. But finding nothing earns descry no credit.
    outcomes["descry"].equal_work = outcomes["descry"].hits > 0 or not any(
        each.hits for each in outcomes.values()
    )
    return Trial(question, name, None, outcomes)


def navigation(workspace: Workspace) -> Section:
    section = Section("Navigation, as whole processes")
    files = [file for file in workspace.files if file.suffix in C_SUFFIXES]
    names = function_names(files, workspace.seed, workspace.per_class)
    starts = {
        peer: start(workspace, files)
        for peer, start in {"cscope": _start_cscope, "GNU Global": _start_global}.items()
        if all(map(shutil.which, PROGRAMS[peer]))
    }
    with fresh_server(workspace):
        trials = {
            question: [_try(question, name, starts, workspace) for name in names] for question in QUESTIONS
        }
    section.table_of_trials([trial for group in trials.values() for trial in group], "Expected hits")
    if absent := [peer for peer in PROGRAMS if peer not in starts]:
        section.blocks.append(f"Not on PATH: {', '.join(absent)}.")
    for question, group in trials.items():
        for peer in PROGRAMS:
            section.faster_in_trials(f"A function's {question}", peer, TARGET_FACTOR, group)
    return section
