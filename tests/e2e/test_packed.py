import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from reference.formats import even_split, read_packed_chunk
from support import corpusmill, counts_of, inspect, prose, write_records


@pytest.fixture
def parquet_folder(tmp_path):
    """Returns the folder, and each file's kept texts in string order."""
    (tmp_path / "in" / "below").mkdir(parents=True)
    files = {}
    for name in ["1", "10", "2", "3", "4", "below/5"]:
        texts = prose(30, len(files))
        meta = [{"redpajama_set_name": "RedPajamaGithub" if row % 3 == 0 else "RedPajamaC4"} for row in range(32)]
        table = pa.table({"text": [*texts, None, ""], "meta": list(map(json.dumps, meta)) if name == "2" else meta})
        pq.write_table(table, tmp_path / "in" / f"{name}.parquet")
        files[name] = texts
    write_records(tmp_path / "in" / "other.jsonl", ["not Parquet"])
    return tmp_path / "in", list(files.values())


def packed(source, out, gpt, *flags, **options):
    arguments = ["--source-path", source, "--destination-path", out, "--tokenizer", gpt.path, "--backend", "local"]
    return corpusmill("run", "--recipe", "packed", *arguments, *flags, **options)


def chunks_in(out):
    return {path.name: read_packed_chunk(path) for path in out.glob("train_parquet*")}


def expected_chunks(streams, size, filler=None):
    chunks = {}
    for worker, ids in enumerate(streams):
        padded = ids if filler is None else ids + [filler] * (-len(ids) % size)
        for counter in range(len(padded) // size):
            chunks[f"train_parquet_{worker}_{counter:010}.bin"] = padded[counter * size : (counter + 1) * size]
    return chunks


def test_packed_follows_every_option_and_clears_old_chunks(parquet_folder, out, gpt):
    source, files = parquet_folder
    packed(source, out, gpt, "--chunk-size", 1000, "--num-processes", 2)
    streams = [
        [id for texts in part for text in texts for id in [*gpt(text), gpt.eos]] for part in even_split(files[:5], 2)
    ]
    assert chunks_in(out) == expected_chunks(streams, 1000)
    assert counts_of(out, "tokenize")["unwritten_tokens"] == sum(len(ids) % 1000 for ids in streams)
    shown = inspect(out / "train_parquet_1_0000000000.bin", "--samples", 1)
    assert (shown["header"]["chunk_size"], shown["samples"][0]["text"]) == (1000, files[3][0] + "<|endoftext|>")

    flags = ["--pattern", "**/*.parquet", "--percentage", 0.6, "--no-eos", "--write-remainder", "--batch-size", 7]
    packed(source, out, gpt, "--chunk-size", 2049, "--num_processes", 9, "--skip-redpajama-github", *flags)
    streams = [[id for row, text in enumerate(texts) if row % 3 for id in gpt(text)] for texts in files[:3]]
    assert chunks_in(out) == expected_chunks(streams, 2049, filler=gpt.eos)
    assert counts_of(out, "tokenize")["filler_tokens"] == sum(-len(ids) % 2049 for ids in streams)
    corpusmill("verify", out)


def test_an_exactly_full_last_chunk_is_written_and_no_filler_only_one(tmp_path, out, gpt):
    source = write_records(tmp_path / "a.jsonl", ["Q Z", "Z Q"])
    packed(source, out, gpt, "--chunk-size", 4, "--write-remainder")
    assert chunks_in(out) == expected_chunks([[*gpt("Q Z"), gpt.eos, *gpt("Z Q"), gpt.eos]], 4)
    assert (out / "train_parquet_0_0000000000.bin").read_bytes()[:24] == b"LITPKDS\1" + bytes(7) + b"\x08\4" + bytes(7)


def test_packed_refuses_what_would_mislead_the_trainer(parquet_folder, out, gpt, bert, tmp_path):
    source, _ = parquet_folder
    for streams in (1, 2):
        assert "Lower --chunk-size" in packed(source, out, gpt, "--num-processes", streams, status=1).stderr
    assert "no end-of-document token" in packed(source, out, bert, "--set", "packed.eos=true", status=2).stderr
    assert (
        'no "absent.redpajama_set_name"'
        in packed(source, out, gpt, "--skip-redpajama-github", "--meta-column", "absent", status=1).stderr
    )
    (out / "train_parquet_old.bin").write_text("mine")
    assert "train_parquet_old.bin" in packed(source, out, gpt, "--chunk-size", 100, status=2).stderr
    assert "tokenizer.json" in packed(source, tmp_path / "other", gpt, "--prefix", "tokenizer", status=2).stderr
