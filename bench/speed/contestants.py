"""What is particular to each contestant: its programs, its options and its query syntax."""

import os
import shutil
from pathlib import Path

from .processes import Command
from .queries import Query

PROJECT = Path(__file__).resolve().parents[2]
BUILD = PROJECT / "build/release"
DESCRY = BUILD / "descry"
QUERY_TIMER = BUILD / "query_timer"

# What each peer needs on PATH.
PEERS = {
    "Zoekt": ["zoekt-index", "zoekt-webserver"],
    "OpenGrok": ["opengrok", "opengrok-serve"],
    "livegrep": ["livegrep-timer"],
    "csearch": ["cindex", "csearch"],
}


def built_at() -> float:
    return max(program.stat().st_mtime for program in BUILD.glob("descry*"))


def is_installed(peer: str) -> bool:
    return all(map(shutil.which, PEERS[peer]))


def index_command(name: str, source: Path, data: Path) -> Command:
    """Definitions on, no history, and limits raised so that no text file is left out."""
    ctags = shutil.which("universal-ctags") or shutil.which("ctags") or "ctags"
    zoekt_options = ["-require_ctags", f"-parallelism={os.cpu_count()}"]
    zoekt_options += [f"-file_limit={64 << 20}", f"-max_trigram_count={1 << 24}"]
    settings = Path(__file__).with_name("opengrok.xml")
    opengrok_options: Command = ["-c", ctags, "-R", settings, "-W", data / "configuration.xml"]
    commands: dict[str, Command] = {
        "descry": [DESCRY, "index", source, "--data", data],
        "Zoekt": ["env", f"CTAGS_COMMAND={ctags}", "zoekt-index", *zoekt_options, "-index", data, source],
        "OpenGrok": ["opengrok", *opengrok_options, "-s", source, "-d", data / "data"],
        "livegrep": ["livegrep-timer", "index", source, data / "index"],
        "csearch": ["env", f"CSEARCHINDEX={data / 'index'}", "cindex", source],
    }
    return commands[name]


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def descry_query(query: Query) -> str:
    return {
        "word": f"full:{_quoted(query.value)} case:yes",
        "definition": f"defs:{_quoted(query.value)}",
        "text": f"text:{_quoted(query.value)}",
        "folded": f"text:{_quoted(query.value)} case:no",
        "regex": f"regex:/{query.value}/",
        "path": f"file:{query.regex} case:yes",
    }[query.form]


def zoekt_query(query: Query) -> str:
    field = {"definition": "sym", "path": "file"}.get(query.form, "content")
    regex = rf"\b{query.value}\b" if query.form == "definition" else query.regex
    return f"{field}:{_quoted(regex)} case:{'no' if query.form == 'folded' else 'yes'}"


def livegrep_query(query: Query) -> str | None:
    if query.form == "definition":
        return None
    return f"{query.form if query.form in ('folded', 'path') else 'exact'}\t{query.regex}"


def opengrok_parameters(query: Query) -> dict[str, str] | None:
    """The nearest thing in OpenGrok's boxes, which descry reads too. They have no regex over lines."""
    if query.form == "regex":
        return None
    if query.form == "text" and query.value.replace("_", "a").isalnum():
        return {"full": f"*{query.value}*"}
    return {{"definition": "defs", "path": "path"}.get(query.form, "full"): _quoted(query.value)}
