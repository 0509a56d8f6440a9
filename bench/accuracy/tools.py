"""Runs the programs being scored."""

import argparse
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Found:
    """A definition or declaration, as a program reports it."""

    path: str
    line: int
    name: str
    kind: str
    container: str
    signature: str


def parse_arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("tree", type=Path)
    parser.add_argument("truth", type=Path, help="written by record_truth.py")
    parser.add_argument("--data", required=True, help="descry's index of the tree")
    parser.add_argument("--descry", default="build/release/descry")
    parser.add_argument("--errors", action="store_true", help="list each of descry's mistakes")
    return parser.parse_args()


def json_lines(command: list[str]) -> list[dict[str, Any]]:
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode not in (0, 1):  # 1 means that nothing was found.
        raise SystemExit(f"{' '.join(command)} failed: {result.stderr.strip()}")
    return [json.loads(line) for line in result.stdout.split("\n") if line]


def run_descry(arguments: argparse.Namespace, *words: str) -> list[Found]:
    command = [arguments.descry, *words, "--json", "--stale", "--data", arguments.data]
    return [
        Found(
            row["path"],
            row["line"],
            *(row.get(key) or "" for key in ("name", "kind", "container", "signature")),
        )
        for row in json_lines(command)
    ]


def run_ctags(tree: Path, path: str, is_c: bool) -> list[Found]:
    """With every kind on that descry has, and the language given, so that ctags is at its best."""
    command = ["ctags", "--output-format=json", "--fields=+nKS", "--kinds-C=+lzpxL", "--kinds-C++=+lzpxLAZ"]
    command += [f"--language-force={'C' if is_c else 'C++'}", "--sort=no", "-o", "-", str(tree / path)]
    rows = json_lines(command)
    return [
        Found(
            path,
            row["line"],
            row["name"],
            row["kind"],
            row.get("scope", "").split("::")[-1],
            row.get("signature", ""),
        )
        for row in rows
        if not row["name"].startswith("__anon") and row.get("scopeKind") != "prototype"
    ]
