"""How often a search for a class's or function's name puts a file that defines it first."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from random import Random
from urllib.parse import urlencode

from .processes import BenchmarkError, output_of
from .report import Section, verdict
from .servers import Site, serve_descry, serve_opengrok, serve_zoekt
from .workspace import Workspace

NAMES = 200
TARGET_PERCENTAGE = 90
SUFFIXES = {".c", ".cc", ".cpp", ".h", ".hpp"}


@cache
def _defined_in(file: Path) -> list[str]:
    """By Universal Ctags, which the peers use and descry does not, for C and C++."""
    if file.suffix not in {*SUFFIXES, ".inc", ".cu", ""}:
        return []
    options = ["--options=NONE", "--language-force=C++", "--kinds-C++=cfs", "--extras=-{anonymous}"]
    tags = output_of(["ctags", *options, "-f", "-", file]).decode("latin-1").splitlines()
    return sorted(
        {name for tag in tags if (name := tag.split("\t")[0]).isidentifier() and not name.isupper()}
    )


def _draw_names(workspace: Workspace) -> list[str]:
    """One name from each of some files that are not tests."""
    files = [
        file
        for file in workspace.files
        if file.suffix in SUFFIXES and "test" not in str(file.relative_to(workspace.source)).lower()
    ]
    random = Random(workspace.seed)
    random.shuffle(files)
    names: dict[str, None] = {}
    for file in files:
        if len(names) < NAMES and (defined := _defined_in(file)):
            names[random.choice(defined)] = None
    if not names:
        raise BenchmarkError("the corpus has no C or C++ to draw names from")
    return list(names)


def _first_by_api(site: Site, box: str, name: str) -> str:
    reply = json.loads(site.fetch("/api/v1/search?" + urlencode({box: name, "maxresults": 1}))[1])
    return str(next(iter(reply["results"]), "")).lstrip("/")


def _first_by_zoekt(site: Site, name: str) -> str:
    files = site.post("/api/search", {"Q": name, "Opts": {"MaxDocDisplayCount": 1}})["Result"]["Files"]
    return str(files[0]["FileName"]) if files else ""


def ranking(workspace: Workspace) -> Section:
    section = Section("A defining file comes first")
    names = _draw_names(workspace)
    with ExitStack() as stack:
        searches: dict[str, Callable[[str], str]] = {
            "descry": partial(_first_by_api, stack.enter_context(serve_descry(workspace)), "q")
        }
        if "Zoekt" in workspace.peers:
            searches["Zoekt"] = partial(_first_by_zoekt, stack.enter_context(serve_zoekt(workspace)))
        if "OpenGrok" in workspace.peers:
            site = stack.enter_context(serve_opengrok(workspace))
            searches["OpenGrok, full search"] = partial(_first_by_api, site, "full")
            searches["OpenGrok, definition search"] = partial(_first_by_api, site, "def")
        firsts = {engine: {name: search(name) for name in names} for engine, search in searches.items()}

    misses = {
        engine: {
            name: path
            for name, path in first.items()
            if not path or name not in _defined_in(workspace.source / path)
        }
        for engine, first in firsts.items()
    }
    section.figures |= misses
    shares = {engine: 100 * (1 - len(missed) / len(names)) for engine, missed in misses.items()}
    section.table(
        ["", f"Of {len(names)} names"], [[engine, f"{share:.1f}%"] for engine, share in shares.items()]
    )
    ours = shares["descry"]
    section.targets.append(
        (section.title, f"{TARGET_PERCENTAGE}%", f"{ours:.1f}%", verdict(ours >= TARGET_PERCENTAGE))
    )
    return section
