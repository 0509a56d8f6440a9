"""Directories of files: listed, copied, edited for a while, and moved in or out of the page cache."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

VERSION_CONTROL = {".git", ".hg", ".svn", "CVS"}
SOURCE_SUFFIXES = {".c", ".cc", ".cpp", ".cs", ".go", ".h", ".hpp", ".java", ".js", ".py", ".rs", ".ts"}


def files_in(root: Path) -> list[Path]:
    """Regular files, in order. Symbolic links are left out, since every peer treats them differently."""
    found: list[Path] = []
    for entry in sorted(os.scandir(root), key=lambda entry: entry.name):
        if entry.is_dir(follow_symlinks=False) and entry.name not in VERSION_CONTROL:
            found += files_in(Path(entry))
        elif entry.is_file(follow_symlinks=False):
            found.append(Path(entry))
    return found


def source_files(files: Iterable[Path]) -> list[Path]:
    return [file for file in files if file.suffix in SOURCE_SUFFIXES]


def size_of(files: Iterable[Path]) -> int:
    return sum(file.stat().st_size for file in files)


def disk_size(root: Path) -> int:
    """Holes in sparse files do not count."""
    return sum(min(status.st_size, status.st_blocks * 512) for status in map(Path.stat, files_in(root)))


def remove(root: Path) -> None:
    if root.exists():
        shutil.rmtree(root)


def make_tree(root: Path, originals: dict[Path, Path]) -> None:
    """Copies each original to its path below `root`, which appears whole or not at all."""
    partial = root.with_suffix(".partial")
    remove(partial)
    for path, original in originals.items():
        (partial / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, partial / path)
    partial.rename(root)


@contextmanager
def appended(files: Iterable[Path], line: str) -> Iterator[None]:
    sizes = {file: file.stat().st_size for file in files}
    try:
        for file in sizes:
            with file.open("a") as stream:
                stream.write(f"\n{line}\n")
        yield
    finally:
        for file, size in sizes.items():
            os.truncate(file, size)


def warm(files: Iterable[Path]) -> None:
    block = bytearray(1 << 20)
    for file in files:
        # A server may replace an index's files meanwhile.
        with suppress(FileNotFoundError), file.open("rb", buffering=0) as stream:
            while stream.readinto(block):
                pass


def evict(files: Iterable[Path]) -> None:
    """Needs no privilege, but leaves pages that a running process has mapped."""
    for file in files:
        with file.open("rb") as stream:
            os.fsync(stream.fileno())
            os.posix_fadvise(stream.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
