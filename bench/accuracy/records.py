"""What Clang says of a sample of files, as record_truth.py saves it and the scorers read it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Definition:
    line: int
    name: str
    category: str


@dataclass(frozen=True)
class Use:
    path: str
    line: int
    column: int
    name: str
    category: str
    places: list[str]  # Where Clang saw its target declared or defined, each as "path:line".
    is_defined_elsewhere: bool  # The translation unit holds only declarations of it.
    owner: str
    parameter_types: list[str]


@dataclass(frozen=True)
class FileTruth:
    path: str
    definitions: list[Definition]
    skipped: list[list[int]]  # The first and last line of each arm that the preprocessor left out.
    uses: list[Use]


def save(path: Path, files: list[FileTruth]) -> None:
    path.write_text(json.dumps([asdict(file) for file in files]))


def load(path: Path) -> list[FileTruth]:
    return [
        FileTruth(
            file["path"],
            [Definition(**definition) for definition in file["definitions"]],
            file["skipped"],
            [Use(**use) for use in file["uses"]],
        )
        for file in json.loads(path.read_text())
    ]
