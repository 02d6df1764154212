"""datatrove's whole job in one process: its reader, FineWeb's four filters and its writer. PYTHONPATH needs tests/."""

import argparse
import json
import tempfile
import time
from pathlib import Path

from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.writers import JsonlWriter

from reference.curation import IcuWords, quality_filters, verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", type=Path, help="a JSONL file, or a folder of them")
    parser.add_argument("output", type=Path, help="a folder, which gets plain JSONL")
    parser.add_argument("--words", choices=["icu", "stock"], required=True)
    arguments = parser.parse_args()
    source = arguments.input.resolve()
    reader = JsonlReader(str(source)) if source.is_dir() else JsonlReader(str(source.parent), glob_pattern=source.name)
    steps = quality_filters(["fineweb"], IcuWords() if arguments.words == "icu" else "eng")
    verdict(steps, "The tokenizer is loaded here, so that the time below is only that of the work itself.")
    pipeline = [reader, *(step for _, step in steps), JsonlWriter(str(arguments.output), compression=None)]
    with tempfile.TemporaryDirectory() as logs:
        started, cpu_started = time.perf_counter(), time.process_time()
        LocalPipelineExecutor(pipeline, tasks=1, workers=1, logging_dir=logs).run()
        seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    print(json.dumps({"seconds": seconds, "cpu_seconds": cpu_seconds}))


if __name__ == "__main__":
    main()
