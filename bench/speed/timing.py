"""How contestants take turns at a query, and when their times may be compared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from statistics import geometric_mean, median

MAX_REPEATS = 7
# A contestant that has spent this long on a query is not asked it again.
SECONDS_PER_QUERY = 0.15


@dataclass(frozen=True)
class Answer:
    seconds: float
    hits: int
    stopped: bool = False  # At a time limit, so the whole would have taken longer.


@dataclass
class Outcome:
    times: list[float] = field(default_factory=list)
    hits: int = 0
    stopped: bool = False
    equal_work: bool = True

    @property
    def seconds(self) -> float:
        return median(self.times)


@dataclass
class Trial:
    group: str
    query: str
    expected_hits: int | None
    outcomes: dict[str, Outcome]

    def check_hits(self, tolerance: float) -> None:
        if self.expected_hits is not None:
            for outcome in self.outcomes.values():
                difference = abs(outcome.hits - self.expected_hits)
                outcome.equal_work = outcome.stopped or difference <= tolerance * self.expected_hits


def take_turns(contestants: Mapping[str, Callable[[], Answer]]) -> dict[str, Outcome]:
    outcomes = {name: Outcome() for name in contestants}
    for _ in range(MAX_REPEATS):
        for name, ask in contestants.items():
            outcome = outcomes[name]
            if sum(outcome.times) < SECONDS_PER_QUERY:
                answer = ask()
                outcome.times.append(answer.seconds)
                outcome.hits, outcome.stopped = answer.hits, answer.stopped
    return outcomes


@dataclass(frozen=True)
class Comparison:
    ratio: float | None  # The peer's time over descry's. None unless most queries were equal work.
    compared: int
    asked: int
    stopped: int


def compare(trials: list[Trial], peer: str) -> Comparison:
    pairs = [(trial.outcomes["descry"], trial.outcomes[peer]) for trial in trials if peer in trial.outcomes]
    equal = [(ours, theirs) for ours, theirs in pairs if ours.equal_work and theirs.equal_work]
    ratios = [theirs.seconds / ours.seconds for ours, theirs in equal]
    ratio = geometric_mean(ratios) if 2 * len(equal) > len(pairs) else None
    return Comparison(ratio, len(equal), len(pairs), sum(theirs.stopped for _, theirs in equal))
