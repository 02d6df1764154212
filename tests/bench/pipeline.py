"""Input to token shards: against the Python baseline, and at ten times the input."""

import json
import sys
from pathlib import Path

from harness import (
    ENGLISH,
    PEER_ENVIRONMENT,
    Measured,
    measure,
    median_run,
    print_table,
    records,
    write_enciphered_copies,
)

STAGES = ["shard", "train-tokenizer", "tokenize"]


def run_ours(source: Path, scratch: Path, shard_mb: int = 16) -> tuple[Measured, Path]:
    return median_run(
        scratch / f"{source.name}-run", "--input", source, "--until", "tokenize", "--shard-size-mb", str(shard_mb)
    )


def stage_seconds(run: Path, stage: str) -> float:
    return float(sum(record["seconds"] for record in records(run, stage)))


def against_baseline(scratch: Path) -> None:
    ours, run = run_ours(ENGLISH, scratch)
    validation = records(run, "shard")[0]["counts"]["validation_documents"]
    script = Path(__file__).with_name("baseline_pipeline.py")
    baseline = measure([sys.executable, script, ENGLISH, scratch / "baseline", str(validation)], PEER_ENVIRONMENT)
    theirs = json.loads(baseline.output.splitlines()[-1])
    pairs = {stage: (theirs[stage], stage_seconds(run, stage)) for stage in STAGES}
    pairs["shard and tokenize"] = (theirs["shard"] + theirs["tokenize"], pairs["shard"][1] + pairs["tokenize"][1])
    pairs["whole command"] = (baseline.seconds, ours.seconds)
    rows = [[name, f"{slow:.1f} s", f"{fast:.2f} s", f"{slow / fast:.0f}"] for name, (slow, fast) in pairs.items()]
    print_table("English, from input to token shards", [["Stage", "Python", "corpusmill", "Ratio"], *rows])


def scaling(scratch: Path) -> None:
    rows = []
    for copies in (1, 10):
        source = scratch / f"copies-{copies}"
        write_enciphered_copies(source, copies)
        # The same two shards at both sizes, so that a worker that held a shard would show.
        _, run = run_ours(source, scratch, shard_mb=16 * copies)
        peaks = {stage: max(record["peak_memory_mb"] for record in records(run, stage)) for stage in STAGES}
        rows.append([f"{copies} x", *(f"{stage_seconds(run, stage):.2f} s, {peaks[stage]} MB" for stage in STAGES)])
    print_table("Time and peak memory as the input grows", [["Input", *STAGES], *rows])
