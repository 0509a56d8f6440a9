"""How often the first choice for a name is what Clang says it means: for descry, and for OpenGrok's rule.

OpenGrok's rule is the file's only definition of the name, by ctags, or else the first hit of `defs:NAME`.
descry's search stands in for the second part.
"""

import argparse
import random
import re
from collections import Counter
from functools import cache
from pathlib import Path

from records import Use, load
from tools import Found, parse_arguments, run_ctags, run_descry

SAMPLE_SIZE = 2000
SEED = 1
KINDS = {"function": {"function"}, "variable": {"variable"}, "member": {"variable"}}
KINDS["type"] = {"class", "struct", "union", "enum"}

tags_of = cache(run_ctags)


def has_parameters(signature: str, types: list[str]) -> bool:
    """Whether the signature has as many parameters, each with the last word of its type."""
    inner = signature[1:-1].replace("->", "")
    while (flat := re.sub(r"\([^()]*\)|<[^<>]*>", " ", inner)) != inner:
        inner = flat
    written = [each for each in inner.split(",") if each.strip() not in ("", "void", "...")]
    words = [
        re.findall(r"\w+", re.split(r"[<(\[]", each)[0].replace("unsigned int", "unsigned")) for each in types
    ]
    return len(written) == len(types) and all(
        [word for word in type_words if word != "const"][-1] in parameter
        for type_words, parameter in zip(words, written, strict=True)
    )


def is_right(tree: Path, use: Use, choice: Found | None) -> bool:
    if choice is None:
        return False
    if f"{choice.path}:{choice.line}" in use.places:
        return True
    # Clang saw only a declaration, so the definition is known by its owner, linkage and parameters.
    if not use.is_defined_elsewhere or choice.kind not in KINDS.get(use.category, set()):
        return False
    line = (tree / choice.path).read_bytes().split(b"\n")[choice.line - 1]
    if line.startswith(b"static ") or (use.owner and choice.container != use.owner):
        return False
    return use.category != "function" or has_parameters(choice.signature, use.parameter_types)


def opengrok_choice(
    arguments: argparse.Namespace, use: Use, searches: dict[str, list[Found]]
) -> Found | None:
    def defined_in(path: str) -> list[Found]:
        return [each for each in tags_of(arguments.tree, path, path.endswith(".c")) if each.name == use.name]

    if len(own := defined_in(use.path)) == 1:
        return own[0]
    if use.name not in searches:
        searches[use.name] = run_descry(arguments, "search", f"defs:{use.name}", "--limit", "1")
    hits = searches[use.name]
    if not hits:
        return None
    return next((each for each in defined_in(hits[0].path) if each.line == hits[0].line), hits[0])


def main() -> None:
    arguments = parse_arguments(__doc__)
    uses = [use for file in load(arguments.truth) for use in file.uses]
    counts: Counter[str] = Counter()
    descry: Counter[str] = Counter()
    opengrok: Counter[str] = Counter()
    searches: dict[str, list[Found]] = {}
    for use in random.Random(SEED).sample(uses, min(SAMPLE_SIZE, len(uses))):
        position = f"{use.path}:{use.line}:{use.column}"
        choice = next(iter(run_descry(arguments, "symbol", position, "--no-uses")), None)
        rows = ["all", use.category] + (
            [] if use.category in ("local", "argument", "label") else ["not local"]
        )
        counts.update(rows)
        if is_right(arguments.tree, use, choice):
            descry.update(rows)
        elif arguments.errors:
            chosen = f"{choice.path}:{choice.line} {choice.container}" if choice else "nothing"
            print(f"{position}: {use.category} {use.owner}::{use.name} is at {use.places[0]}, not {chosen}")
        if is_right(arguments.tree, use, opengrok_choice(arguments, use, searches)):
            opengrok.update(rows)

    print("| Target | Uses | descry | OpenGrok's rule |")
    print("|---|--:|--:|--:|")
    for row, count in counts.most_common():
        print(f"| {row} | {count:,} | {descry[row] / count:.1%} | {opengrok[row] / count:.1%} |")


if __name__ == "__main__":
    main()
