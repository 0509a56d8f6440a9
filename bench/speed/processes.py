"""Child processes: run to the end and measured, or kept running to answer queries."""

import os
import resource
import select
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

Command = Sequence[str | Path]

SAMPLING_SECONDS = 0.1


class BenchmarkError(Exception):
    """A row cannot be measured; the message says why."""


@dataclass(frozen=True)
class Usage:
    wall: float
    cpu: float
    peak_bytes: int


def memory_size() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _failure(command: Command, status: int, errors: bytes) -> BenchmarkError:
    reason = errors.decode(errors="replace").strip()[-300:]
    return BenchmarkError(f"{Path(command[0]).name} ended with status {status}: {reason}")


def output_of(command: Command, directory: Path | None = None, statuses: Sequence[int] = (0,)) -> bytes:
    result = subprocess.run(command, cwd=directory, stdin=subprocess.DEVNULL, capture_output=True)
    if result.returncode not in statuses:
        raise _failure(command, result.returncode, result.stderr)
    return result.stdout


def timed_output(command: Command, directory: Path, statuses: Sequence[int]) -> tuple[float, bytes]:
    """Times only starting, reading and waiting, without `subprocess`'s own work or the search of PATH."""
    words = [shutil.which(command[0]) or str(command[0]), *map(str, command[1:])]
    environment = dict(os.environb)
    reading, writing = os.pipe()
    with chdir(directory), open(reading, "rb", buffering=0) as output, TemporaryFile() as errors:
        streams = [(os.POSIX_SPAWN_DUP2, writing, 1), (os.POSIX_SPAWN_DUP2, errors.fileno(), 2)]
        with open(os.devnull, "rb") as nothing, open(writing, "wb"):
            streams.append((os.POSIX_SPAWN_DUP2, nothing.fileno(), 0))
            start = time.perf_counter()
            child = os.posix_spawn(words[0], words, environment, file_actions=streams)
        printed = output.readall()
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        seconds = time.perf_counter() - start
        if status not in statuses:
            errors.seek(0)
            raise _failure(command, status, errors.read())
    return seconds, printed


@contextmanager
def running(command: Command, log: Path, piped: bool = False) -> Iterator[subprocess.Popen[str]]:
    """Starts a child in a process group of its own, and ends that group afterwards."""
    with log.open("w") as sink:
        child = subprocess.Popen(
            command,
            stdin=subprocess.PIPE if piped else subprocess.DEVNULL,
            stdout=subprocess.PIPE if piped else sink,
            stderr=sink,
            text=True,
            start_new_session=True,
        )
    try:
        yield child
    finally:
        if child.returncode is None:
            os.killpg(child.pid, signal.SIGKILL)
            child.wait()


def _tree(process: int) -> Iterator[int]:
    yield process
    with suppress(OSError):
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _tree(int(child))


def _sample(root: int, ticks: dict[int, int]) -> int:
    """Notes each process's CPU time. Returns the tree's resident bytes, or one process's peak if more."""
    peak = 0
    # By the stack's address: until it runs its program, a child has its parent's memory.
    resident: dict[str, int] = {}
    for process in _tree(root):
        with suppress(OSError, KeyError):
            fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
            ticks[process] = int(fields[11]) + int(fields[12])
            lines = Path(f"/proc/{process}/status").read_text().splitlines()
            sizes = {line.split(":")[0]: int(line.split()[1]) for line in lines if line.startswith("Vm")}
            resident[fields[25]] = sizes["VmRSS"]
            peak = max(peak, sizes["VmHWM"])
    return max(sum(resident.values()), peak) << 10


def measure(command: Command, log: Path) -> Usage:
    ticks: dict[int, int] = {}
    peak = 0
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    with running(command, log) as child, open(os.pidfd_open(child.pid), "rb") as exit_signal:
        pause = SAMPLING_SECONDS / 32  # Short at first, for runs that are short too.
        while not select.select([exit_signal], [], [], pause)[0]:
            peak = max(peak, _sample(child.pid, ticks))
            pause = min(2 * pause, SAMPLING_SECONDS)
        wall = time.perf_counter() - start
        if child.wait() != 0:
            raise BenchmarkError(f"indexing ended with status {child.returncode}; see {log}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    # The kernel's account leaves out descendants that nobody waited for; the samples have those.
    accounted = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Usage(wall, max(accounted, sum(ticks.values()) / os.sysconf("SC_CLK_TCK")), peak)
