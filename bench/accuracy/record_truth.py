"""Parses a seeded sample of a tree with Clang, and saves its definitions and what each name in it means.

Needs libclang 19's Python bindings (Debian: python3-clang-19). Compiler flags follow `--`; paths in them are
relative to the tree.
"""

import argparse
import ctypes
import importlib
import os
import random
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from records import Definition, FileTruth, Use, save

cindex = importlib.import_module("clang.cindex")  # It has no type annotations.

HEADERS_PER_FILE = 2
FUNCTIONS = {
    "FUNCTION_DECL",
    "CXX_METHOD",
    "CONSTRUCTOR",
    "DESTRUCTOR",
    "CONVERSION_FUNCTION",
    "FUNCTION_TEMPLATE",
}
TYPES = {"CLASS_DECL", "STRUCT_DECL", "UNION_DECL", "ENUM_DECL", "CLASS_TEMPLATE"}
TYPES |= {"CLASS_TEMPLATE_PARTIAL_SPECIALIZATION"}
REFERENCES = {"DECL_REF_EXPR", "MEMBER_REF_EXPR", "TYPE_REF", "TEMPLATE_REF", "MEMBER_REF", "LABEL_REF"}
REFERENCES |= {"VARIABLE_REF", "MACRO_INSTANTIATION"}
CATEGORIES = {
    **dict.fromkeys(FUNCTIONS, "function"),
    **dict.fromkeys(TYPES, "type"),
    **dict.fromkeys(["TYPEDEF_DECL", "TYPE_ALIAS_DECL", "TYPE_ALIAS_TEMPLATE_DECL"], "typedef"),
    **dict.fromkeys(["NAMESPACE", "NAMESPACE_ALIAS"], "namespace"),
    **dict.fromkeys(["PARM_DECL", "TEMPLATE_TYPE_PARAMETER", "TEMPLATE_NON_TYPE_PARAMETER"], "argument"),
    "TEMPLATE_TEMPLATE_PARAMETER": "argument",
    "ENUM_CONSTANT_DECL": "enumerator",
    "FIELD_DECL": "member",
    "MACRO_DEFINITION": "macro",
    "LABEL_STMT": "label",
}


class SourceRanges(ctypes.Structure):
    _fields_ = [("count", ctypes.c_uint), ("ranges", ctypes.POINTER(cindex.SourceRange))]


def kind_of(cursor: Any) -> str:
    try:
        return str(cursor.kind.name) if cursor is not None else ""
    except ValueError:  # The bindings lack some attributes and statements.
        return ""


@cache
def path_in_tree(name: str) -> str:
    path = Path(name).resolve()
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else ""


@cache
def lines_of(path: str) -> list[bytes]:
    return Path(path).read_bytes().split(b"\n")


def place_of(cursor: Any) -> tuple[str, int, int]:
    """Where it is written, also inside a macro's arguments. The path is empty outside the tree."""
    file, line, column = cindex.c_object_p(), ctypes.c_uint(), ctypes.c_uint()
    cindex.conf.lib.clang_getFileLocation(cursor.location, *map(ctypes.byref, (file, line, column)), None)
    return path_in_tree(cindex.File(file).name) if file else "", line.value, column.value


def name_of(cursor: Any) -> str:
    name = str(cursor.spelling)
    is_operator = name.startswith("operator") and not name.isidentifier()
    return "operator" if is_operator else name.split("<")[0]


def is_written_at(name: str, path: str, line: int, column: int) -> bool:
    """False for what a macro's body or the compiler makes."""
    if not name or not path:
        return False
    rest = lines_of(path)[line - 1][column - 1 :].decode(errors="replace")
    return rest.startswith(name) and not ("_" + (rest[len(name) :] or " ")[0]).isidentifier()


def category_of(cursor: Any) -> str:
    kind = kind_of(cursor)
    if kind not in ("VAR_DECL", "UNEXPOSED_DECL"):  # The second is a structured binding.
        return CATEGORIES.get(kind, "")
    if kind_of(cursor.lexical_parent) in TYPES:
        return "member"
    return "local" if kind_of(cursor.semantic_parent) in FUNCTIONS else "variable"


def is_definition(cursor: Any) -> bool:
    category = category_of(cursor)
    if category == "variable":
        return bool(cursor.is_definition() or cursor.storage_class != cindex.StorageClass.EXTERN)
    return category not in ("function", "type") or bool(cursor.is_definition())


def walk(unit: Any, paths: set[str]) -> Iterator[tuple[Any, Any]]:
    """Each cursor in these files, with its parent."""
    pending = [(cursor, None) for cursor in unit.cursor.get_children() if place_of(cursor)[0] in paths]
    while pending:
        cursor, parent = pending.pop()
        yield cursor, parent
        pending.extend((child, cursor) for child in cursor.get_children())


def definition_at(cursor: Any, parent: Any) -> tuple[str, Definition] | None:
    category = category_of(cursor)
    if not category or not is_written_at(name_of(cursor), *place_of(cursor)):
        return None
    has_body = kind_of(parent) == "LAMBDA_EXPR" or (kind_of(parent) in FUNCTIONS and parent.is_definition())
    if kind_of(cursor) == "PARM_DECL" and not has_body:
        return None
    if category in ("type", "function", "variable") and not is_definition(cursor):
        category = "declaration"
    path, line, _ = place_of(cursor)
    return path, Definition(line, name_of(cursor), category)


def use_at(cursor: Any) -> Use | None:
    target = cursor.referenced if kind_of(cursor) in REFERENCES else None
    if target is None or not category_of(target) or name_of(target) == "operator":
        return None
    if not place_of(target)[0] or not is_written_at(name_of(target), *place_of(cursor)):
        return None
    definition = target.get_definition()
    known = [place_of(each) for each in (target, target.canonical, definition) if each is not None]
    owner = target.semantic_parent
    return Use(
        *place_of(cursor),
        name=name_of(target),
        category=category_of(target),
        places=sorted({f"{path}:{line}" for path, line, _ in known}),
        is_defined_elsewhere=definition is None,
        owner=name_of(owner) if kind_of(owner) in TYPES else "",
        parameter_types=[
            each.type.spelling for each in target.get_children() if kind_of(each) == "PARM_DECL"
        ],
    )


def skipped_lines(unit: Any, path: str) -> list[list[int]]:
    function = cindex.conf.lib.clang_getSkippedRanges
    function.restype = ctypes.POINTER(SourceRanges)
    found = function(unit, unit.get_file(path)).contents
    return [[each.start.line, each.end.line] for each in found.ranges[: found.count]]


def record(source: str, flags: list[str], seen: set[str], chance: random.Random) -> list[FileTruth]:
    """The source file and a few of its headers; nothing if it does not compile."""
    options = cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    unit = cindex.Index.create().parse(source, flags, options=options)
    errors = [each.spelling for each in unit.diagnostics if each.severity >= cindex.Diagnostic.Error]
    print(source, f"left out: {errors[0]}" if errors else "", file=sys.stderr)
    if errors:
        return []
    included = {path_in_tree(each.include.name) for each in unit.get_includes()}
    headers = sorted(path for path in included - seen if path.endswith(".h"))
    paths = [source, *chance.sample(headers, min(HEADERS_PER_FILE, len(headers)))]
    seen.update(paths)

    definitions: dict[str, set[Definition]] = {path: set() for path in paths}
    uses: dict[tuple[int, int], Use] = {}
    for cursor, parent in walk(unit, set(paths)):
        if (found := definition_at(cursor, parent)) and found[0] in definitions:
            definitions[found[0]].add(found[1])
        elif (use := use_at(cursor)) and use.path == source:
            uses.setdefault((use.line, use.column), use)
    return [
        FileTruth(
            path,
            sorted(definitions[path], key=lambda each: (each.line, each.name, each.category)),
            skipped_lines(unit, path),
            [uses[place] for place in sorted(uses)] if path == source else [],
        )
        for path in paths
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--glob", action="append", required=True, help="source files to draw from")
    parser.add_argument("--files", type=int, default=25)
    parser.add_argument("--seed", type=int, default=1)
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    arguments = parser.parse_args(sys.argv[1:split])
    output = arguments.output.resolve()
    os.chdir(arguments.tree)

    chance = random.Random(arguments.seed)
    sources = sorted({str(path) for pattern in arguments.glob for path in Path().glob(pattern)})
    chance.shuffle(sources)
    recorded: list[list[FileTruth]] = []
    seen: set[str] = set()
    while sources and len(recorded) < arguments.files:
        if files := record(sources.pop(), sys.argv[split + 1 :], seen, chance):
            recorded.append(files)
    save(output, [file for files in recorded for file in files])


if __name__ == "__main__":
    main()
