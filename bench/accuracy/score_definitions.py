"""Precision and recall of descry's and Universal Ctags' definitions, against Clang's.

A definition is right if its line, name and category are.
"""

from collections import Counter

from records import Definition, FileTruth, load
from tools import Found, parse_arguments, run_ctags, run_descry

CATEGORIES = {
    **dict.fromkeys(["class", "struct", "union", "enum"], "type"),
    **dict.fromkeys(["prototype", "externvar"], "declaration"),
    **dict.fromkeys(["parameter", "tparam"], "argument"),
    "alias": "namespace",
}


def comparable(found: list[Found], file: FileTruth) -> set[Definition]:
    """Clang cannot judge the arms that it skipped."""
    return {
        Definition(each.line, each.name.split(" ")[0], CATEGORIES.get(each.kind, each.kind))
        for each in found
        if not any(first <= each.line <= last for first, last in file.skipped)
    }


class Score:
    def __init__(self) -> None:
        self.right: Counter[str] = Counter()
        self.found: Counter[str] = Counter()
        self.true: Counter[str] = Counter()

    def add(self, found: set[Definition], true: set[Definition]) -> None:
        for counter, definitions in ((self.right, found & true), (self.found, found), (self.true, true)):
            counter.update(each.category for each in definitions)
            counter["all"] += len(definitions)

    def cells(self, category: str) -> str:
        totals = (self.found[category], self.true[category])
        return " | ".join(f"{self.right[category] / total:.2%}" if total else "" for total in totals)


def main() -> None:
    arguments = parse_arguments(__doc__)
    files = load(arguments.truth)
    is_c = files[0].path.endswith(".c")
    descry, ctags = Score(), Score()
    for file in files:
        true = set(file.definitions)
        found = comparable(run_descry(arguments, "outline", file.path, "--locals"), file)
        descry.add(found, true)
        ctags.add(comparable(run_ctags(arguments.tree, file.path, is_c), file), true)
        for each in sorted(found ^ true, key=lambda each: each.line) if arguments.errors else []:
            mistake = "missed" if each in true else "invented"
            print(f"{file.path}:{each.line}: {mistake} {each.category} {each.name}")

    print("| Category | Count | descry: precision | recall | ctags: precision | recall |")
    print("|---|--:|--:|--:|--:|--:|")
    for category, count in descry.true.most_common():
        print(f"| {category} | {count:,} | {descry.cells(category)} | {ctags.cells(category)} |")


if __name__ == "__main__":
    main()
