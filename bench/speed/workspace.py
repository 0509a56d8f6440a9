"""The work directory: a copy of the corpus, every index, and ripgrep's counts, kept between runs."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from . import trees
from .contestants import built_at, index_command
from .processes import BenchmarkError, measure, output_of
from .queries import Query, draw


def progress(message: str) -> None:
    print(f"... {message}", file=sys.stderr, flush=True)


@dataclass(frozen=True)
class IndexCost:
    wall: float
    cpu: float
    peak_bytes: int
    size: int


@dataclass
class Workspace:
    corpus: Path
    root: Path
    peers: list[str]
    seed: int
    per_class: int
    time_limit: float
    reuse: bool
    repository: Path | None
    opengrok_url: str | None

    def claim(self) -> None:
        """Refuses a directory that holds anything else, since rows delete and overwrite files in it."""
        if self.root.is_relative_to(self.corpus):
            raise BenchmarkError("the work directory lies inside the corpus; choose another with --work")
        label = self.root / "corpus.txt"
        self.root.mkdir(parents=True, exist_ok=True)
        if not any(self.root.iterdir()):
            label.write_bytes(bytes(self.corpus))
        if not label.exists() or label.read_bytes() != bytes(self.corpus):
            raise BenchmarkError(f"{self.root} is not this corpus's work directory; give an empty --work")

    @cached_property
    def source(self) -> Path:
        """The tree that every contestant indexes, and that rows may edit."""
        source = self.root / "source"
        if not source.exists():
            progress("copying the corpus")
            trees.make_tree(
                source, {file.relative_to(self.corpus): file for file in trees.files_in(self.corpus)}
            )
        return source

    @cached_property
    def files(self) -> list[Path]:
        return trees.files_in(self.source)

    @cached_property
    def queries(self) -> list[Query]:
        return draw(self.files, self.seed, self.per_class)

    def queries_of(self, group: str) -> list[Query]:
        return [query for query in self.queries if query.group == group]

    def log(self, name: str) -> Path:
        return self.root / f"{name}.log"

    def build(self, name: str, source: Path, data: Path, options: tuple[str | Path, ...] = ()) -> IndexCost:
        """A first index, from a warm page cache and with no earlier writes pending."""
        progress(f"{name} is indexing {source.name}")
        trees.remove(data)
        data.mkdir(mode=0o700, parents=True)
        os.sync()
        trees.warm(trees.files_in(source))
        usage = measure([*index_command(name, source, data), *options], self.log(f"{name}-index"))
        return IndexCost(usage.wall, usage.cpu, usage.peak_bytes, trees.disk_size(data))

    def _record(self, name: str) -> Path:
        return self.root / f"{name}-index.json"

    def has_index(self, name: str) -> bool:
        record = self._record(name)
        return record.exists() and (name != "descry" or record.stat().st_mtime > built_at())

    def rebuild_index(self, name: str) -> None:
        self._record(name).unlink(missing_ok=True)
        self.record(name, self.build(name, self.source, self.root / name))

    def record(self, name: str, cost: IndexCost) -> None:
        self._record(name).write_text(json.dumps(asdict(cost)))

    def index(self, name: str) -> Path:
        if not self.has_index(name):
            self.rebuild_index(name)
        return self.root / name

    def index_cost(self, name: str) -> IndexCost:
        self.index(name)
        return IndexCost(**json.loads(self._record(name).read_text()))

    @cached_property
    def _reference_files(self) -> tuple[Path, Path]:
        """Every text file in one, which ripgrep counts several times faster than a tree; and their paths."""
        text, paths = self.root / "all-text.txt", self.root / "all-paths.txt"
        if not (text.exists() and paths.exists()):
            with text.open("wb") as stream:
                for file in self.files:
                    if b"\0" not in (contents := file.read_bytes()):
                        stream.write(contents.removesuffix(b"\n") + b"\n")
            paths.write_bytes(b"\n".join(bytes(file.relative_to(self.source)) for file in self.files))
        return text, paths

    def _count(self, query: Query) -> int:
        text, paths = self._reference_files
        case = "--ignore-case" if query.form == "folded" else "--case-sensitive"
        command = ["rg", "--no-config", "--count", "--text", "--no-unicode", "--encoding=none", case]
        return int(
            output_of([*command, "-e", query.regex, paths if query.form == "path" else text], None, (0, 1))
            or 0
        )

    def expected_hits(self, queries: list[Query]) -> dict[Query, int]:
        """ripgrep's count of lines, or of paths. It cannot count definitions."""
        record = self.root / "counts.json"
        counts: dict[str, int] = json.loads(record.read_text()) if record.exists() else {}
        keys = {query: f"{query.form} {query.value}" for query in queries if query.form != "definition"}
        if missing := [query for query, key in keys.items() if key not in counts]:
            progress(f"ripgrep is counting {len(missing)} queries in {self._reference_files[0].name}")
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                counts |= zip(map(keys.__getitem__, missing), pool.map(self._count, missing), strict=True)
            record.write_text(json.dumps(counts))
        return {query: counts[key] for query, key in keys.items()}
