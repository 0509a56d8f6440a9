"""Queries, drawn from the corpus by a seed."""

import random
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .processes import BenchmarkError
from .trees import source_files

Form = Literal["word", "definition", "text", "folded", "regex", "path"]

RARE_WORD = "rare word"
NO_LITERALS = "regex without literals"

SAMPLED_FILES = 1500
SAMPLED_BYTES = 32 << 10
WORD = re.compile(r"\b[A-Za-z_]\w{3,39}\b", re.ASCII)
DEFINITION = re.compile(r"^(?:class|struct|def|func|fn) (\w{4,})\b[^;]*$|^\w[^=(]*\b(\w{4,})\(.*\) ?\{?$")
RUN = re.compile(r"[a-z]+|[A-Z]+|[0-9]+")


def escape(text: str) -> str:
    """Unlike re.escape, this touches only what every engine lets one escape."""
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)


@dataclass(frozen=True)
class Query:
    group: str  # Its class.
    form: Form
    value: str

    @property
    def regex(self) -> str:
        if self.form == "regex":
            return self.value
        return rf"\b{self.value}\b" if self.form == "word" else escape(self.value)


def shape_of(word: str) -> str:
    """A pattern with no literal that matches the word: [A-Z]{1}[a-z]{2}[0-9]{2} for Foo12."""
    return "".join(
        f"[{'0-9' if run.isdigit() else 'a-z' if run.islower() else 'A-Z'}]{{{len(run)}}}"
        for run in RUN.findall(word)
    )


class Sample:
    """The starts of some source files. Each method proposes a value, or None to be asked again."""

    def __init__(self, files: list[Path], seed: int) -> None:
        self.random = random.Random(seed)
        self.files = source_files(files)
        chosen = self.random.sample(self.files, min(SAMPLED_FILES, len(self.files)))
        self.lines: list[str] = []
        self.spread: Counter[str] = Counter()
        for file in chosen:
            with file.open("rb") as stream:
                lines = stream.read(SAMPLED_BYTES).decode("latin-1").splitlines()[:-1]
            lines = [line for line in lines if line.isascii() and line.expandtabs().isprintable()]
            self.lines += filter(str.strip, lines)
            self.spread.update(set(WORD.findall("\n".join(lines))))
        self.words = sorted(self.spread)
        self.common = {word for word in self.words if self.spread[word] >= max(2, len(chosen) // 50)}
        self.common_words = sorted(self.common)
        if not self.common:
            raise BenchmarkError("the corpus has too little source code to draw queries from")

    def pick(self, choices: list[str]) -> str | None:
        return self.random.choice(choices) if choices else None

    def line(self) -> str:
        return self.random.choice(self.lines)

    def long_word(self) -> str:
        while len(word := self.random.choice(self.words)) < 8 and self.random.random() < 0.99:
            pass
        return word

    def rare_word(self) -> str | None:
        word = self.long_word()
        return word if self.spread[word] == 1 else None

    def common_word(self) -> str | None:
        return self.pick(self.common_words)

    def definition(self) -> str | None:
        match = DEFINITION.match(self.line())
        name = (match[1] or match[2]) if match else None
        return None if name is None or name.isupper() else name

    def part_of_word(self) -> str | None:
        word = self.long_word()
        size = self.random.randint(5, 9)
        return self.pick([word[start : start + size] for start in range(1, len(word) - size)])

    def pasted_line(self) -> str | None:
        line = self.line().strip()
        return line if 15 <= len(line) <= 80 and line[0].isalpha() and "(" in line else None

    def phrase(self) -> str | None:
        pairs = re.findall(r"\b(?=(\w+) (\w+))", self.line())
        return self.pick([" ".join(pair) for pair in pairs if self.common.issuperset(pair)])

    def punctuation(self) -> str | None:
        return self.pick([run for run in re.findall(r"[^\w\s]+", self.line()) if 3 <= len(run) <= 6])

    def folded_word(self) -> str | None:
        word = self.long_word()
        return None if word.islower() else word.lower()

    def regex_with_literals(self) -> str | None:
        words = WORD.findall(self.line())
        if len(words) < 2 or len(words[0]) < 8:
            return None
        first, last = words[0], words[-1]
        return self.pick(
            [
                f"{first}.*{last}",
                f"{first}.*({last}|{self.long_word()})",
                f"{first[:4]}[A-Za-z0-9_]+{first[-3:]}",
                f"({first}|{self.long_word()}|{self.long_word()})[ (),;]",
            ]
        )

    def regex_without_literals(self) -> str | None:
        word = self.long_word()
        return shape_of(word) if word.isalnum() and 4 <= len(RUN.findall(word)) <= 8 else None

    def file_name(self) -> str | None:
        name = self.random.choice(self.files).name
        return name if re.fullmatch(r"\w[\w.-]+", name, re.ASCII) else None

    def absent_word(self) -> str | None:
        return f"{self.common_word()}{self.long_word()[::-1][:2]}{self.common_word()}"


CLASSES: dict[str, tuple[Form, Callable[[Sample], str | None]]] = {
    RARE_WORD: ("word", Sample.rare_word),
    "common word": ("word", Sample.common_word),
    "definition": ("definition", Sample.definition),
    "part of a word": ("text", Sample.part_of_word),
    "pasted line": ("text", Sample.pasted_line),
    "phrase of common words": ("text", Sample.phrase),
    "punctuation only": ("text", Sample.punctuation),
    "ignoring case": ("folded", Sample.folded_word),
    "regex with literals": ("regex", Sample.regex_with_literals),
    NO_LITERALS: ("regex", Sample.regex_without_literals),
    "path": ("path", Sample.file_name),
    "no match": ("text", Sample.absent_word),
}


def draw_scans(seed: int) -> list[Query]:
    """Patterns of spacing and length, which no index of words can narrow."""
    between = random.Random(seed).randint
    patterns = [
        rf"[ \t]{{{between(2, 8)}}}\r?$",
        rf"^ {{{between(30, 60)}}}[^ ]",
        rf"^[^\r]{{{between(150, 250)}}}\r?$",
        rf"[^ ] {{{between(30, 60)}}}[^ ]",
        rf"\t {{{between(1, 4)}}}\t",
    ]
    return [Query("spacing or length", "regex", pattern) for pattern in patterns]


def draw(files: list[Path], seed: int, per_class: int) -> list[Query]:
    """Distinct queries, class by class. A smaller `per_class` gives the first few of the same ones."""
    sample = Sample(files, seed)
    queries: list[Query] = []
    for group, (form, propose) in CLASSES.items():
        sample.random.seed(f"{seed} {group}")
        values: dict[str, None] = {}
        for _ in range(per_class * 2000):
            if len(values) == per_class:
                break
            if value := propose(sample):
                values[value] = None
        queries += [Query(group, form, value) for value in values]
    return queries
