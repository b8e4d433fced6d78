"""Timing and reporting; and running the real `chuhe` as a command, an engine or a server."""

import http.client
import json
import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(os.environ.get("CHUHE", ROOT / "build/chuhe")).resolve())
ROUNDS = 5


class Figure(NamedTuple):
    what: str
    value: float
    at_most: float | None = None
    at_least: float | None = None


Figures = Iterator[Figure]


def report(figures: Figures) -> int:
    """Prints each figure as it is measured, and gives exit status 1 if one misses its target."""
    missed = False
    for what, value, at_most, at_least in figures:
        if at_most is not None:
            what += f" (target: at most {at_most:,})"
            missed |= value > at_most
        if at_least is not None:
            what += f" (target: at least {at_least:,})"
            missed |= value < at_least
        print(f"{value:14,.3f}  {what}", flush=True)
    return int(missed)


def seconds_of(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def ratio_in_turns(top: Callable[[], float], bottom: Callable[[], float]) -> float:
    """A machine's speed drifts, so the two take turns, and the median of their ratios counts."""
    return statistics.median(top() / bottom() for _ in range(ROUNDS))


def megabytes_of(process_id: int, field: str = "VmHWM") -> float:
    """The most memory that a process has held, or with VmRSS what it holds. 0 once it has ended."""
    with suppress(OSError):
        found = re.search(field + r":\s*(\d+)", Path(f"/proc/{process_id}/status").read_text())
        return int(found[1]) / 1024 if found else 0
    return 0


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes

    def json(self) -> Any:
        return json.loads(self.output)


def run(*arguments: object) -> Run:
    """Runs a command to its end. The kernel's own peak would include Python's, so it is polled."""
    with TemporaryFile() as output, TemporaryFile() as errors:
        start, peak = time.perf_counter(), 0.0
        process = subprocess.Popen([PROGRAM, *map(str, arguments)], stdout=output, stderr=errors)
        while process.poll() is None:
            peak = max(peak, megabytes_of(process.pid))
            time.sleep(0.002)
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            raise RuntimeError(f"chuhe {arguments[0]} failed: {errors.read().decode()}")
        return Run(seconds, peak, output.read())


class Process:
    """A `chuhe` that is spoken to in lines."""

    def __init__(self, *arguments: object, program: str = PROGRAM) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            [program, *map(str, arguments)], stdin=pipe, stdout=pipe, text=True, bufsize=1
        )
        self.id = self._process.pid

    def ask(self, lines: str, answer: str = "") -> str:
        """Gives all that it says up to a line that holds `answer`, if that is not empty."""
        assert self._process.stdin
        assert self._process.stdout
        self._process.stdin.write(lines + "\n")
        heard = line = ""
        while answer not in line:
            if not (line := self._process.stdout.readline()):
                raise RuntimeError(f"no answer to {lines}")
            heard += line
        return heard

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


class Server(NamedTuple):
    id: int
    port: int

    @contextmanager
    def post(self, route: str, body: object, **headers: str) -> Iterator[http.client.HTTPResponse]:
        """It hangs up at the end of the block, as a tab does when it moves on."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            content = body if isinstance(body, bytes) else json.dumps(body).encode()
            connection.request("POST", f"/api/v1/{route}", content, headers)
            with connection.getresponse() as response:
                yield response

    def call(self, route: str, body: object) -> Any:
        """The last document of an answer that must be good."""
        with self.post(route, body) as response:
            if response.status != 200:
                raise RuntimeError(f"{route} failed: {response.read().decode()}")
            return json.loads(response.read().strip().splitlines()[-1])


@contextmanager
def serving(*flags: object) -> Iterator[Server]:
    with closing(Process("serve", "--port", 0, *flags)) as process:
        yield Server(process.id, int(re.findall(r":(\d+)/", process.ask("", "http://"))[0]))
