"""A row's results, as Markdown and as raw figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import geometric_mean

from .timing import Comparison, Trial, compare


def duration(seconds: float) -> str:
    value, unit = (seconds, "s") if seconds >= 1 else (seconds * 1000, "ms")
    return f"{value:.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def mebibytes(size: float) -> str:
    return f"{size / (1 << 20):,.1f} MiB"


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def verdict(met: bool | None) -> str:
    return "not measured" if met is None else "met" if met else "**missed**"


@dataclass
class Section:
    title: str
    blocks: list[str] = field(default_factory=list)
    targets: list[tuple[str, str, str, str]] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)
    figures: dict[str, object] = field(default_factory=dict)

    def markdown(self) -> str:
        return "\n\n".join([f"## {self.title}", *self.blocks])

    def table(self, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        self.blocks.append(markdown_table(header, rows))

    def at_most(self, what: str, limit: float, value: float, unit: str) -> None:
        self.targets.append((what, f"at most {limit:g}{unit}", f"{value:.2f}{unit}", verdict(value <= limit)))

    def faster(self, what: str, peer: str, factor: float, ratio: float | None, remark: str = "") -> None:
        measured = f"{ratio:.2f}×{remark}" if ratio is not None else remark.lstrip(", ") or f"no {peer}"
        met = None if ratio is None else ratio >= factor
        self.targets.append((what, f"{factor:g}× faster than {peer}", measured, verdict(met)))

    def faster_in_trials(self, what: str, peer: str, factor: float, trials: list[Trial]) -> None:
        result = compare(trials, peer)
        remark = f", {result.compared} of {result.asked} queries equal work" if result.asked else ""
        self.faster(what, peer, factor, result.ratio, remark)

    def table_of_trials(self, trials: list[Trial], reference: str) -> None:
        """One line for each class, from the same queries for every contestant that can take them."""
        self.trials += trials
        names = list(dict.fromkeys(name for trial in trials for name in trial.outcomes))
        header = ["Class", "Queries", reference, *names, *(f"{peer} ÷ descry" for peer in names[1:])]
        rows = []
        for group, members in by_group(trials).items():
            expected = [trial.expected_hits for trial in members if trial.expected_hits is not None]
            cells = [_time_and_hits(members, name) for name in names]
            cells += [_ratio(compare(members, peer)) for peer in names[1:]]
            rows.append([group, str(len(members)), f"{sum(expected):,}" if expected else "", *cells])
        self.table(header, rows)
        self.blocks.append(
            "Each contestant has the geometric mean of its median times, and its total of hits."
        )
        self._note_agreement(trials, names)

    def _note_agreement(self, trials: list[Trial], names: list[str]) -> None:
        notes = []
        for name in names:
            counts = [
                (outcome.hits, trial.expected_hits)
                for trial in trials
                if (outcome := trial.outcomes.get(name)) and not outcome.stopped
                if trial.expected_hits is not None
            ]
            if counts:
                notes.append(f"{name} {sum(hits == expected for hits, expected in counts)} of {len(counts)}")
        if notes:
            self.blocks.append(f"Queries with exactly the expected count: {', '.join(notes)}.")


def by_group(trials: list[Trial]) -> dict[str, list[Trial]]:
    groups: dict[str, list[Trial]] = {}
    for trial in trials:
        groups.setdefault(trial.group, []).append(trial)
    return groups


def _time_and_hits(trials: list[Trial], name: str) -> str:
    outcomes = [trial.outcomes[name] for trial in trials if name in trial.outcomes]
    if not outcomes:
        return ""
    seconds = geometric_mean(outcome.seconds for outcome in outcomes)
    return f"{duration(seconds)}; {sum(outcome.hits for outcome in outcomes):,}"


def _ratio(result: Comparison) -> str:
    if result.ratio is None:
        return "unequal work" if result.asked else ""
    text = f"{'at least ' if result.stopped else ''}{result.ratio:.2f}×"
    if result.stopped:
        text += f", {result.stopped} stopped"
    if result.compared < result.asked:
        text += f", {result.asked - result.compared} void"
    return text
