"""Every kind of input, read through the jsonl recipe, which keeps text and order."""

import bz2
import gzip
import json
import lzma
import math
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import zstandard

from support import (
    DATA,
    ONE_JSONL,
    corpusmill,
    counts_of,
    exported,
    exported_texts,
    inspect,
    needs_data,
    prose,
    run,
    write_records,
)

TEXTS = [*prose(300), "line\u2028separator, \x7f and \x00", 'a "quote", a \\ and a / \t😀\n\nend ']
LINES = "".join(json.dumps({"text": text, "score": math.nan}, ensure_ascii=False) + "\n" for text in TEXTS)


def read(source, out, *flags):
    run(source, out, *ONE_JSONL, *flags)
    return exported_texts(out)


def refused(source, out, *flags, status=1):
    return run(source, out, *ONE_JSONL, *flags, status=status).stderr


def in_pieces(compress):
    return lambda data: b"".join(compress(data[start : start + 9001]) for start in range(0, len(data), 9001))


def long_window(data):
    parameters = zstandard.ZstdCompressionParameters(window_log=31, enable_ldm=True)
    packer = zstandard.ZstdCompressor(compression_params=parameters).compressobj()
    return packer.compress(data) + packer.flush()


def arrow_bytes(table, new=pa.ipc.new_stream):
    sink = pa.BufferOutputStream()
    with new(sink, table.schema) as writer:
        writer.write_table(table, max_chunksize=100)
    return sink.getvalue().to_pybytes()


def parquet_bytes(table, **options):
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, **options)
    return sink.getvalue().to_pybytes()


def table_of(texts, kind="string"):
    return pa.table({"url": ["u"] * len(texts), "text": pa.array(texts, kind)})


SKIPPABLE = b"\x50\x2a\x4d\x18\x03\0\0\0abc"
ARRAY = json.dumps([{"meta": {"a": [1, "],"]}, "text": text} for text in TEXTS], indent=2)
SAVED_AS = {
    "bom.jsonl": lambda: LINES.encode("utf-8-sig"),
    "utf16.jsonl": lambda: LINES.encode("utf-16"),
    "crlf.JSONL": lambda: LINES.replace("}\n", "}\r\n\r\n").rstrip().encode(),
    "members.jsonl.GZ": lambda: in_pieces(gzip.compress)(LINES.encode()),
    "streams.jsonl.xz": lambda: in_pieces(lzma.compress)(LINES.encode()),
    "streams.jsonl.bz2": lambda: in_pieces(bz2.compress)(LINES.encode()),
    "frames.jsonl.zst": lambda: in_pieces(lambda data: SKIPPABLE + zstandard.compress(data))(LINES.encode()),
    "long.jsonl.zst": lambda: long_window(LINES.encode()),
    "misnamed.jsonl.gz": lambda: lzma.compress(LINES.encode()),
    "array.json": lambda: ARRAY.encode(),
    "array.json.bz2": lambda: bz2.compress(ARRAY.replace("\n", "\r\n").encode("utf-16")),
    "plain.parquet": lambda: parquet_bytes(table_of(TEXTS), row_group_size=50),
    "large.PARQUET": lambda: parquet_bytes(table_of(TEXTS, pa.large_string()), compression="zstd"),
    "dictionary.parquet": lambda: parquet_bytes(table_of(TEXTS, pa.dictionary(pa.int32(), pa.string()))),
    "binary.parquet": lambda: parquet_bytes(table_of(TEXTS, pa.binary())),
    "parquet.json": lambda: parquet_bytes(table_of(TEXTS)),
    "stream.arrow": lambda: arrow_bytes(table_of(TEXTS, pa.string_view())),
    "stream.arrow.zst": lambda: zstandard.compress(arrow_bytes(table_of(TEXTS))),
    "file.feather": lambda: arrow_bytes(table_of(TEXTS), pa.ipc.new_file),
}


def test_files_as_people_save_them_read_like_clean_ones(tmp_path, out):
    (tmp_path / "in").mkdir()
    for name, make in SAVED_AS.items():
        (tmp_path / "in" / name).write_bytes(make())
    (tmp_path / "in" / "notes.docx").write_bytes(b"PK")
    assert "not reading 1 other file: notes.docx" in run(tmp_path / "in", out, *ONE_JSONL).stderr
    texts = exported_texts(out)
    for position, name in enumerate(sorted(SAVED_AS)):
        assert texts[position * len(TEXTS) : (position + 1) * len(TEXTS)] == TEXTS, name
    assert len(texts) == len(SAVED_AS) * len(TEXTS)


@pytest.mark.parametrize(
    "name", ["streams.jsonl.xz", "streams.jsonl.bz2", "array.json", "plain.parquet", "stream.arrow", "file.feather"]
)
def test_a_file_that_is_cut_short_fails_by_name(tmp_path, name):
    whole = SAVED_AS[name]()
    for size in (len(whole) // 2, len(whole) - 8):
        (tmp_path / name).write_bytes(whole[:size])
        assert name in corpusmill("inspect", tmp_path / name, status=1).stderr, size


@needs_data
def test_parquet_files_of_other_writers_read_as_pyarrow_reads_them():
    checked = 0
    for path in sorted((DATA / "parquet").iterdir()):
        table = pq.read_table(path)
        for name in [field.name for field in table.schema if field.type in (pa.string(), pa.binary())][:3]:
            values = [value for value in table[name].to_pylist() if value is not None]
            expected = [value.decode() if isinstance(value, bytes) else value for value in values]
            samples = inspect(path, "--text-field", name, "--samples", 5000)["samples"]
            assert [sample["text"] for sample in samples] == expected, (path.name, name)
            checked += 1
    assert checked >= 8


def test_only_the_needed_parquet_column_is_read(tmp_path, out):
    noise = [random.Random(row).randbytes(200) for row in range(len(TEXTS))]
    data = bytearray(parquet_bytes(pa.table({"image": noise, "text": TEXTS})))
    data[4:20000] = bytes(19996)
    (tmp_path / "a.parquet").write_bytes(data)
    with pytest.raises(OSError, match="."):
        pq.read_table(tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet", out) == TEXTS


@pytest.mark.parametrize("write", [write_records, lambda path, rows: pq.write_table(pa.Table.from_pylist(rows), path)])
def test_the_text_field_is_inferred_and_reported_or_named(tmp_path, write):
    path = tmp_path / "data"
    write(path, [{"url": "u", "content": "right", "meta": {"body": "nested"}}])
    assert "text was found in: content" in run(path, tmp_path / "a", *ONE_JSONL).stdout
    assert exported(tmp_path / "a") == [{"id": 0, "text": "right"}]
    assert read(path, tmp_path / "b", "--text-column", "meta.body") == ["nested"]
    write(path, [{"n": 1, "story": "only"}])
    assert read(path, tmp_path / "c") == ["only"]
    write(path, [{"url": "u", "story": "which?"}])
    assert '"url", "story". Name the right one with --text-field' in refused(path, tmp_path / "d")


def test_inputs_are_read_in_the_order_given_and_wildcards_in_numeric_order(tmp_path, out):
    for name in ["z", "p/part_10", "p/part_2", "p/deep/part_1", "q/x/y/part_3", "a"]:
        write_records(tmp_path / f"{name}.jsonl", [name])
    more = [tmp_path / "p" / "part_*", "--input", tmp_path / "q" / "**" / "*.jsonl", tmp_path / "a.jsonl"]
    corpusmill("run", "--output", out, "--backend", "local", *ONE_JSONL, "--input", tmp_path / "z.jsonl", *more)
    assert exported_texts(out) == ["z", "p/part_2", "p/part_10", "q/x/y/part_3", "a"]
    assert "no new file matches" in refused(tmp_path / "*.zst", tmp_path / "none", status=2)


def test_a_saved_dataset_is_read_in_its_own_order_without_its_caches(tmp_path, out):
    folder = tmp_path / "saved"
    for split, parts in {"train": ["b", "a"], "extra": ["c"]}.items():
        (folder / split).mkdir(parents=True)
        for part in [*parts, "cache-1f2e"]:
            (folder / split / f"{part}.arrow").write_bytes(
                arrow_bytes(pa.table({"id": [ord(part[0])], "text": [part]}))
            )
        (folder / split / "state.json").write_text(
            json.dumps({"_data_files": [{"filename": f"{part}.arrow"} for part in parts]})
        )
        (folder / split / "dataset_info.json").write_text("{}")
    (folder / "dataset_dict.json").write_text('{"splits": ["train", "extra"]}')
    assert "not reading 2 other files: train/cache-1f2e.arrow" in run(folder, out, *ONE_JSONL).stderr
    assert exported(out) == [{"id": ord(part), "text": part} for part in "bac"]
    (folder / "train" / "a.arrow").unlink()
    assert "lists a.arrow, which is missing" in refused(folder, tmp_path / "partial", status=2)


def test_oscar_parts_are_read_in_the_order_of_their_list(tmp_path, out):
    (tmp_path / "nn").mkdir()
    for part, text in {1: "c\r\n  d \r\n\u00a0\r\ne", 2: "\n a\rb\u2028x\n\n"}.items():
        (tmp_path / "nn" / f"nn_part_{part}.txt.gz").write_bytes(gzip.compress(text.encode()))
    (tmp_path / "nn" / "nn_sha256.txt").write_text("nn_part_2.txt.gz\t0\nnn_part_1.txt.gz\t0\nnn_part_3.txt.gz\t0\n")
    assert "only 2 of the 3 parts" in run(tmp_path / "nn", out, *ONE_JSONL).stderr
    assert exported(out) == [{"id": 0, "text": " a\nb\u2028x"}, {"id": 1, "text": "c\n  d"}, {"id": 2, "text": "e"}]


@pytest.mark.parametrize("name", ["a.jsonl", "a.txt", "a.parquet"])
def test_one_large_file_is_split_across_tasks_with_the_same_result(tmp_path, out, name):
    texts = [text.replace(" ", "\n", 3) for text in prose(2500)]
    data = {
        "a.jsonl": lambda: "".join(json.dumps({"text": text}) + "\n" for text in texts).encode("utf-8-sig"),
        "a.txt": lambda: "\n \n".join(texts).replace("\n", "\r\n").encode(),
        "a.parquet": lambda: parquet_bytes(table_of(texts), row_group_size=100),
    }
    (tmp_path / name).write_bytes(data[name]())
    run(tmp_path / name, out, *ONE_JSONL, "--shard-size-mb", 0.1)
    assert len(list((out / ".corpusmill" / "records" / "shard").iterdir())) >= 4
    assert exported(out) == [{"id": number, "text": text} for number, text in enumerate(texts)]


def test_a_bad_record_in_a_later_piece_is_named_by_its_line_in_the_file(tmp_path, out):
    path = write_records(tmp_path / "a.jsonl", [*prose(1500), {"text": 5}, "last"])
    run(path, out, *ONE_JSONL, "--shard-size-mb", 0.1)
    assert "a.jsonl:1501: " in corpusmill("logs", out, "shard", len(list(out.glob("logs/shard-*"))) - 1).stdout
    assert counts_of(out, "shard")["dropped_bad"] == 1


def test_invalid_bytes_and_nulls_in_a_table_are_counted(tmp_path, out):
    pq.write_table(table_of([b"bad \xff byte", None, *map(str.encode, TEXTS)], pa.binary()), tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet", out) == ["bad \ufffd byte", *TEXTS]
    counts = counts_of(out, "shard")
    assert (counts["replaced_characters"], counts["dropped_empty"]) == (1, 1)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", "blåbær på øya\n".encode("latin-1") * 50, "iconv"),
        ("a.json", b"[" * 100_000, "nested over 1024 deep"),
        ("a.jsonl", b'{"text": "a", "b": ' + b"[" * 5000 + b"]" * 5000 + b"}\n", "nested over 1024 deep"),
        ("a.json", b'[{"text": "' + b"x" * 3_000_000 + b'"}]', "input.max_document_mb"),
        ("a.parquet", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("a.json", b"PK\3\4" + bytes(100), "ZIP"),
    ],
    ids=["latin-1", "deep array", "deep record", "long", "lfs", "zip"],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, out, name, data, message):
    (tmp_path / name).write_bytes(data)
    error = refused(tmp_path / name, out, "--set", "input.max_document_mb=1")
    assert name in error
    assert message in error
    assert not list(out.glob("oscar*"))


def test_a_run_into_its_input_folder_does_not_read_its_own_output(tmp_path):
    write_records(tmp_path / "in" / "a.jsonl", TEXTS)
    run(tmp_path / "in", tmp_path / "in", *ONE_JSONL)
    assert "nothing to do" in run(tmp_path / "in", tmp_path / "in", *ONE_JSONL).stderr


def test_what_is_no_corpus_is_left_out_and_a_second_copy_is_warned_of(tmp_path, out):
    for name in ("a.jsonl", "a.jsonl.gz", "README.md.gz", "table.csv.gz", "cache-1.arrow"):
        write_records(tmp_path / "in" / name, ["text"])
    messages = run(tmp_path / "in", out, *ONE_JSONL).stderr
    assert "not reading 3 other files" in messages
    assert "a.jsonl and a.jsonl.gz seem to hold the same text" in messages
    assert read(tmp_path / "in" / "*.{arrow,jsonl}", tmp_path / "wildcard") == ["text"]


def test_a_table_of_null_texts_is_empty_and_not_its_urls(tmp_path):
    pq.write_table(pa.table({"url": ["u"], "text": [None]}), tmp_path / "a.parquet")
    assert inspect(tmp_path / "a.parquet")["counts"]["null_texts"] == 1


def test_an_unsound_input_is_not_taken_for_a_deleted_one(own_corpus, out):
    run(own_corpus, out, *ONE_JSONL)
    (own_corpus / "new.jsonl").symlink_to("nowhere")
    assert "broken link" in refused(own_corpus, out, status=2)
