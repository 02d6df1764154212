"""The megatron, packed and retro recipes against the scripts that they replace, and shuffling in little memory."""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from tokenizers import Tokenizer

from harness import (
    CORPUS,
    ENGLISH,
    PEER_ENVIRONMENT,
    THREADS,
    Measured,
    measure,
    median_run,
    print_table,
    records,
    write_enciphered_copies,
)
from reference import hplt, hub, retro
from reference.formats import IndexedDataset

HEADER = ["Recipe", "Peer", "Peer's time", "corpusmill", "Ratio", "Output"]


def run_peer(*arguments: str | Path) -> Measured:
    return measure([sys.executable, Path(__file__).with_name("peer_formats.py"), *arguments], PEER_ENVIRONMENT)


def row(recipe: str, name: str, peer: Measured, ours: Measured, same: bool, note: str = "") -> list[str]:
    return [
        recipe,
        name,
        f"{peer.seconds:.1f} s",
        f"{ours.seconds:.2f} s",
        f"{peer.seconds / ours.seconds:.0f}",
        f"same{note}" if same else "DIFFERENT",
    ]


def megatron_row(scratch: Path, source: Path) -> list[str]:
    gpt = hub.download("gpt2")
    ours, run = median_run(
        scratch / "megatron", "--recipe", "megatron", "--input", source, "--tokenizer", gpt, "--append-eod"
    )
    peer = run_peer("datatrove", source, scratch / "datatrove", gpt)
    theirs = [IndexedDataset(path.with_suffix("")) for path in (scratch / "datatrove").glob("*.idx")]
    found = IndexedDataset(run / "corpus_text_document")
    same = sorted(ids for part in theirs for ids in (part[i] for i in range(len(part)))) == sorted(
        found[i] for i in range(len(found))
    )
    return row("megatron", "datatrove", peer, ours, same)


def packed_row(scratch: Path, source: Path) -> list[str]:
    (scratch / "parquet").mkdir()
    texts = [record["text"] for path in sorted(source.iterdir()) for record in hplt.read_records(path)]
    # Files of like size, so that the peer's processes are equally busy.
    for part in range(4):
        pq.write_table(pa.table({"text": texts[part::4]}), scratch / "parquet" / f"{part}.parquet")
    folder = hub.download("gpt2", "config.json").parent
    flags: list[str | Path] = [
        "--recipe",
        "packed",
        "--input",
        scratch / "parquet",
        "--num-processes",
        str(THREADS),
        "--tokenizer",
        hub.download("gpt2"),
    ]
    ours, run = median_run(scratch / "packed", *flags)
    peer = run_peer("packer", scratch / "parquet", scratch / "packer", folder)
    ours_files, peer_files = (
        {path.name: path.read_bytes() for path in out.glob("train_parquet*")} for out in (run, scratch / "packer")
    )
    return row("packed", "pyarrow and AutoTokenizer", peer, ours, len(ours_files) > 0 and ours_files == peer_files)


def recipes(scratch: Path) -> None:
    source = scratch / "all"
    source.mkdir()
    for path in CORPUS.glob("*/*.jsonl.zst"):
        (source / f"{path.parent.name}-{path.name}").symlink_to(path)
    print_table(
        "All languages, from compressed files to finished output",
        [HEADER, megatron_row(scratch, source), packed_row(scratch, source)],
    )


def shuffle(scratch: Path) -> None:
    write_enciphered_copies(scratch / "in", 10)
    rows = [["`shuffle.memory_mb`", "Text", "Time", "Peak memory"]]
    for memory_mb in (64, 2048):
        ours, run = median_run(
            scratch / str(memory_mb),
            "--recipe",
            "jsonl",
            "--input",
            scratch / "in",
            "--shuffle",
            "--set",
            f"shuffle.memory_mb={memory_mb}",
            times=1,
        )
        text_mb = sum(record["counts"]["text_bytes"] for record in records(run, "shard")) / 2**20
        peak = max(
            record["peak_memory_mb"] for stage in ("shard", "shuffle", "merge") for record in records(run, stage)
        )
        rows.append([str(memory_mb), f"{text_mb:.0f} MiB", f"{ours.seconds:.1f} s", f"{peak} MB"])
    print_table("Shuffling into JSONL", rows)


def retro_database(scratch: Path) -> None:
    gpt, bert = hub.download("gpt2"), hub.download("bert-base-uncased")

    def build(name: str, source: Path, times: int) -> tuple[Measured, Path, Path]:
        _, made = median_run(
            scratch / f"{name}-ids",
            "--recipe",
            "megatron",
            "--input",
            source,
            "--tokenizer",
            gpt,
            "--append-eod",
            times=1,
        )
        dataset = made / "corpus_text_document"
        flags: list[str | Path] = [
            "--data-path",
            "1",
            dataset,
            "--tokenizer",
            gpt,
            "--bert-tokenizer",
            bert,
            "--sampled-chunks",
            "1000",
        ]
        return *median_run(scratch / name, "--recipe", "retro", *flags, times=times), dataset

    ours, run, dataset = build("english", ENGLISH, 3)
    peer = measure([sys.executable, retro.__file__, scratch / "peer", dataset, gpt, bert], PEER_ENVIRONMENT)
    key = "db/merged/train.hdf5:chunks"
    found, expected = (np.array(retro.tables_in(folder)[key][2]) for folder in (run, scratch / "peer"))
    # Hugging Face counts a few words otherwise than Megatron, whose own steps decide those rows.
    ids, decoder = IndexedDataset(dataset), Tokenizer.from_file(str(gpt))
    count = retro.megatron_counter(set(Tokenizer.from_file(str(bert)).get_vocab()), lowercase=True)
    disputed = np.flatnonzero((found != expected).any(axis=1))
    texts = [decoder.decode(ids[document][first:end]) for _, document, first, end, _ in expected[disputed]]
    expected[disputed, 4] = count(texts)
    result = row(
        "retro", "Python builder", peer, ours, np.array_equal(found, expected), f" ({len(disputed)} recounted)"
    )
    print_table("English, from an indexed dataset to the chunk database", [HEADER, result])

    write_enciphered_copies(scratch / "in", 10)
    rows = [["Chunks", "retro-chunks", "retro-merge"]]
    for folder in (run, build("tenfold", scratch / "in", 1)[1]):
        chunks = sum(record["counts"]["valid_chunks"] for record in records(folder, "retro-chunks"))
        rows.append(
            [
                f"{chunks:,}",
                *(f"{max(record['peak_memory_mb'] for record in records(folder, stage))} MB" for stage in rows[0][1:]),
            ]
        )
    print_table("Peak memory", rows)
