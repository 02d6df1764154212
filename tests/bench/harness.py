"""What the benchmarks share."""

import json
import os
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CORPUSMILL = ROOT / "build" / "bin" / "corpusmill"
# A folder of language folders of .jsonl.zst files; the benchmarks need eng_Latn.
CORPUS = Path(os.environ.get("CORPUSMILL_BENCH_CORPUS", ROOT.parent / "shared" / "data" / "corpus"))
THREADS = 2


@dataclass
class Measured:
    seconds: float
    peak_mb: float
    output: str


def measure(command: Sequence[str | Path], environment: dict[str, str] | None = None) -> Measured:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=environment)
    assert process.stdout is not None
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status != 0:
        raise SystemExit(f"{command} failed:\n{output}")
    return Measured(seconds, usage.ru_maxrss / 1024, output)


def records(run: Path, stage: str) -> list[dict[str, Any]]:
    return [json.loads(path.read_text()) for path in sorted((run / ".corpusmill" / "records" / stage).iterdir())]


def print_table(title: str, rows: Sequence[Sequence[object]]) -> None:
    print(f"\n## {title}\n")
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
