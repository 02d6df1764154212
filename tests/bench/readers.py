"""The whole job on the same text in each input format, against JSON lines."""

import base64
import csv
import io
import json
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path

from harness import CORPUS, PEER_ENVIRONMENT, median_run, print_table, records

SEPARATOR = "<|endoftext|>"
Texts = list[str]


def as_records(texts: Texts) -> list[dict[str, object]]:
    return [{"id": number, "text": text} for number, text in enumerate(texts)]


def as_json(value: object, indent: int | None = None) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=indent).encode() + b"\n"


def as_lines(texts: Texts) -> bytes:
    return b"".join(map(as_json, as_records(texts)))


def as_csv(texts: Texts) -> bytes:
    csv.writer(table := io.StringIO()).writerows([("id", "text"), *enumerate(texts)])
    return table.getvalue().encode()


def as_wet(texts: Texts) -> bytes:
    header = b"WARC/1.0\r\nWARC-Type: conversion\r\nWARC-Record-ID: <urn:%d>\r\nContent-Length: %d\r\n\r\n"
    bodies = (text.encode() for text in texts)
    return b"".join(header % (number, len(body)) + body + b"\r\n\r\n" for number, body in enumerate(bodies))


def as_tar(members: dict[str, bytes]) -> bytes:
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def as_chats(texts: Texts) -> bytes:
    turns = ([{"role": "user", "content": part} for part in text.split("\n", 3)] for text in texts)
    return b"".join(as_json({"messages": messages}) for messages in turns)


FORMATS: dict[str, tuple[str, Callable[[Texts], bytes]]] = {
    "JSON lines": ("jsonl", as_lines),
    "CSV": ("csv", as_csv),
    "WET": ("wet", as_wet),
    "base64 lines": ("b64", lambda texts: b"".join(base64.b64encode(text.encode()) + b"\n" for text in texts)),
    "tar of JSON lines": ("tar", lambda texts: as_tar({"a.jsonl": as_lines(texts)})),
    "tar of one file for each document": (
        "tar",
        lambda texts: as_tar({f"{number}.txt": text.encode() for number, text in enumerate(texts)}),
    ),
    "Indented JSON": ("json", lambda texts: b"".join(as_json(record, 2) for record in as_records(texts))),
    "JSON under a key": ("json", lambda texts: as_json({"data": as_records(texts)})),
    "JSON columns": ("json", lambda texts: as_json({"id": list(range(len(texts))), "text": texts})),
    "Chat messages": ("jsonl", as_chats),
    "Text with a separator": ("txt", lambda texts: f"\n{SEPARATOR}\n".join(texts).encode()),
}


def write_inputs(folder: Path) -> None:
    import zstandard

    from reference import hplt

    # A file cannot keep a byte order mark at its start.
    texts = [
        record["text"].strip().lstrip("\ufeff")
        for path in sorted(CORPUS.glob("*/*.jsonl.zst"))
        for record in hplt.read_records(path)
    ]
    for number, (extension, write) in enumerate(FORMATS.values()):
        (folder / str(number)).mkdir()
        for half in (0, 1):
            (folder / str(number) / f"{half}.{extension}.zst").write_bytes(zstandard.compress(write(texts[half::2])))


def readers(scratch: Path) -> None:
    # In a process of its own, since a child's peak memory starts at its parent's.
    subprocess.run([sys.executable, __file__, scratch], check=True, env=PEER_ENVIRONMENT)
    rows = [["Format", "Time", "Speed against JSON lines", "Peak memory", "Documents and bytes"]]
    results = []
    for number, name in enumerate(FORMATS):
        files = sorted((scratch / str(number)).iterdir())
        # This recipe does least with the text, so a slow reader shows most.
        ours, run = median_run(scratch / "out", "--recipe", "jsonl", "--set", "input.text_unit=file", "--input", *files)
        tasks = records(run, "shard")
        totals = [sum(task["counts"][count] for task in tasks) for count in ("records_read", "text_bytes")]
        results.append((ours.seconds, totals))
        peak = max(task["peak_memory_mb"] for task in tasks)
        same = "same" if totals == results[0][1] else "DIFFERENT"
        rows.append([name, f"{ours.seconds:.2f} s", f"{results[0][0] / ours.seconds:.2f}", f"{peak} MB", same])
        shutil.rmtree(scratch / "out")
    print_table("All languages, from zstd files to the jsonl recipe's shards", rows)


if __name__ == "__main__":
    write_inputs(Path(sys.argv[1]))
