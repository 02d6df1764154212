"""--where, and the fields that it sees in each format."""

import datetime
import decimal
import json
import random
import tarfile
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from reference import hplt
from support import DATA, ONE_JSONL, corpusmill, exported_texts, needs_data, run, status_of, write_records

BIG = 2**62
LANGUAGES = ["nno_Latn", "nob_Latn", "it's", "bokmål"]
SCHEMA = pa.schema(
    {
        "text": pa.string(),
        "int_score": pa.int8(),
        "other": pa.int32(),
        "score": pa.float32(),
        "big": pa.int64(),
        "source": pa.dictionary(pa.int32(), pa.string()),
        "is_clean": pa.bool_(),
        "lang": pa.list_(pa.string()),
        "meta": pa.struct({"year": pa.int64(), "site": pa.struct({"name": pa.string()}), "unused": pa.string()}),
        "spans": pa.list_(pa.struct({"kind": pa.string(), "size": pa.float64()})),
    }
)
VALUES = {
    "int_score": [0, 2, 3, 10, -1],
    "other": [2, 9, 10],
    "score": [0.1, 0.7, 0.70001, 1, 1e-05],
    "big": [BIG, BIG + 1, -BIG - 1],
    "source": ["web", "books", "a, b", "Ünï"],
    "is_clean": [True, False],
    "lang[0]": LANGUAGES,
    "lang[-1]": LANGUAGES,
    "meta.year": [1999, 2024],
    "meta['site'].name": ["a.no", "b.no"],
    "spans[1].size": [0.5, 2],
}


class Members(dict):
    __getattr__ = dict.__getitem__


def random_record(draw, gaps):
    def maybe(value):
        return None if draw.random() < gaps else value

    def pick(field):
        return maybe(draw.choice(VALUES[field]))

    def some(make):
        return maybe([make() for _ in range(draw.randint(0 if gaps else 2, 3))])

    record = {name: pick(name) for name in VALUES if name.isidentifier()}
    site = maybe(Members(name=pick("meta['site'].name")))
    return record | {
        "lang": some(lambda: pick("lang[0]")),
        "meta": maybe(Members(year=pick("meta.year"), site=site, unused="x")),
        "spans": some(lambda: maybe(Members(kind="link", size=pick("spans[1].size")))),
    }


def random_comparison(draw):
    """Its text, and the fields that make it unknown if one is null."""
    field = draw.choice(list(VALUES))
    one, other = map(repr, draw.choices(VALUES[field], k=2))
    order = draw.choice(["==", "!=", "<", "<=", ">", ">="])
    negation = draw.choice(["", "not "])
    return draw.choice(
        [
            (f"{field} {order} {one}", [field]),
            (f"{field}{order}{one}", [field]),
            (f"{one} {order} {field}", [field]),
            (f"{one} <= {field} <= {other}", [field]),
            (f"{field} {negation}in [{one}, {other}]", [field]),
            (f"{field} is {negation}None", []),
            (f"{draw.choice(LANGUAGES)!r} {negation}in lang", ["lang"]),
            (f"'b' {negation}in source", ["source"]),
            (f"int_score {order} other", ["int_score", "other"]),
            (f"big {order} {float(BIG)}", ["big"]),
            ("is_clean", ["is_clean"]),
        ]
    )


def python_value(text, record):
    try:
        return eval(text, {}, record)
    except (TypeError, AttributeError, IndexError):
        return None


def random_condition(draw, depth):
    """Its text, and a function that gives 0, 1, or 0.5 for unknown."""
    if depth == 0:
        text, fields = random_comparison(draw)

        def truth(record):
            if not fields:
                return float((python_value(text.split()[0], record) is None) != (" not " in text))
            return (
                0.5 if any(python_value(field, record) is None for field in fields) else float(eval(text, {}, record))
            )

        return text, truth
    (a, one), (b, two), (c, three) = (random_condition(draw, draw.randrange(depth)) for _ in range(3))
    a, b, c = (f"({part})" if " or " in part or " and " in part else part for part in (a, b, c))
    return draw.choice(
        [
            (f"{a} or {b} and {c}", lambda row: max(one(row), min(two(row), three(row)))),
            (f"not {a} and {b}", lambda row: min(1 - one(row), two(row))),
            (f"not ({a} or {b}) or {c}", lambda row: max(1 - max(one(row), two(row)), three(row))),
        ]
    )


def write_in_every_format(folder, records):
    """A text is its file's name and its record's number."""

    def rows(name):
        return [{"text": f"{name} {number}"} | record for number, record in enumerate(records)]

    def table(name):
        return pa.Table.from_pylist(rows(name), SCHEMA)

    def frame(name):
        return pd.DataFrame(rows(name), dtype=object)

    def write_arrow(path):
        with pa.ipc.new_stream(path, SCHEMA) as writer:
            writer.write_table(table(path.name))

    def write_tar(path):
        with tarfile.open(path, "w") as archive:
            for number, row in enumerate(rows(path.name)):
                archive.add(write_records(folder.parent / "member.jsonl", [row]), f"{number}.jsonl")

    def without_nulls(row):
        return {key: value for key, value in row.items() if value is not None}

    def write_flat(path):
        flat = pd.json_normalize(rows(path.name))
        flat["big"] = pd.array([record["big"] for record in records], dtype="Int64")
        flat.to_csv(path, sep="\t", index=False)

    writers = {
        "lines.jsonl": lambda path: write_records(path, rows(path.name)),
        "sparse.jsonl": lambda path: write_records(path, map(without_nulls, rows(path.name))),
        "list.json": lambda path: path.write_text(json.dumps(rows(path.name), indent=2)),
        "keyed.json": lambda path: path.write_text(json.dumps({"data": rows(path.name)})),
        "columns.json": lambda path: frame(path.name).to_json(path),
        "table.parquet": lambda path: pq.write_table(table(path.name), path, row_group_size=50),
        "table.arrow": write_arrow,
        "table.csv": lambda path: frame(path.name).to_csv(path),
        "flat.tsv": write_flat,
        "members.tar": write_tar,
    }
    folder.mkdir()
    for name, write in writers.items():
        write(folder / name)
    return list(writers)


def kept(source, output, *conditions):
    run(source, output, *ONE_JSONL, *(word for condition in conditions for word in ("--where", condition)))
    return exported_texts(output)


def total(output, name):
    return sum(stage["counts"].get(name, 0) for stage in status_of(output)["stages"])


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    draw = random.Random(15)
    whole, gappy = ([random_record(draw, gaps) for _ in range(60)] for gaps in (0, 0.25))
    folder = tmp_path_factory.mktemp("where") / "in"
    names = write_in_every_format(folder, whole + gappy)
    return SimpleNamespace(whole=whole, gappy=gappy, files=[folder / name for name in names])


@pytest.mark.parametrize("seed", [*range(10), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(10, 100))])
def test_every_format_keeps_what_python_would(mixed, seed, out):
    text, truth = random_condition(random.Random(seed), depth=1 + seed % 2)
    verdicts = [eval(text, {}, record) for record in mixed.whole] + [truth(record) == 1 for record in mixed.gappy]
    expected = [f"{path.name} {number}" for path in mixed.files for number, keeps in enumerate(verdicts) if keeps]
    flags = [*ONE_JSONL, "--set", "input.batch_size=32", "--where", text, "--input", *mixed.files[1:]]
    result = run(mixed.files[0], out, *flags, status=0 if expected else None)
    assert exported_texts(out) == expected, text + result.stderr
    assert total(out, "dropped_where") == len(mixed.files) * len(verdicts) - len(expected)
    assert total(out, "where_mismatches") == 0


def test_arrow_types_compare_as_they_print(tmp_path, out):
    day = datetime.datetime(2024, 3, 1)
    days = [day, day + datetime.timedelta(hours=1)]
    columns = {
        "half": (pa.array(np.array([0.7, 0.71], np.float16)), "== 0.7"),
        "huge": (pa.array([2**64 - 1, 2**64 - 2], pa.uint64()), f"== {2**64 - 1}"),
        "money": (pa.array([decimal.Decimal("1.10"), decimal.Decimal("1.11")]), "== 1.1"),
        "day": (pa.array([day.date(), datetime.date(2025, 1, 1)]), "< '2025'"),
        "time": (pa.array(days, pa.timestamp("ns")), "== '2024-03-01 00:00:00'"),
        "zoned": (pa.array(days, pa.timestamp("us", "Europe/Oslo")), "== '2024-03-01 00:00:00'"),
        "counts": (pa.array([[("a", 1)], [("a", 2)]], pa.map_(pa.string(), pa.int8())), ".a == 1"),
        "pairs": (pa.array([[[1], [2]], [[1], [3]]], pa.large_list(pa.list_(pa.int8(), 1))), "[1][0] == 2"),
        "stored": (pa.array(['{"set": {"a": "\\u00e5"}}', '{"set": {}}']), ".set.a == 'å'"),
        "nan": (pa.array([float("nan"), 1.0]), "is null"),
        "odd name.x": (pa.array([1, 2]), "== 1"),
    }
    table = pa.table({"text": ["yes", "no"]} | {name: values for name, (values, _) in columns.items()})
    (tmp_path / "in").mkdir()
    pq.write_table(table, tmp_path / "in" / "a.parquet")
    with pa.ipc.new_file(tmp_path / "in" / "b.arrow", table.schema) as writer:
        writer.write_table(table)
    conditions = [f"`{name}` {rest}" for name, (_, rest) in columns.items()]
    assert kept(tmp_path / "in", out, *conditions) == ["yes", "yes"]
    assert kept(tmp_path / "in", tmp_path / "any", " or ".join(conditions)) == ["yes", "yes"]


def test_parquet_reads_only_the_needed_columns(tmp_path, out):
    spans = [[{"kind": "link", "junk": "j"}], [{"kind": "quote", "junk": "j"}, None]]
    table = pa.table({"text": ["a", "b"], "junk": [1, 2], "meta": [{"junk": 1, "year": 2}] * 2, "spans": spans})
    pq.write_table(table, path := tmp_path / "a.parquet", write_page_checksum=True, use_dictionary=False)
    data = bytearray(path.read_bytes())
    group = pq.read_metadata(path).row_group(0)
    for column in map(group.column, range(group.num_columns)):
        if column.path_in_schema.endswith("junk"):
            data[column.data_page_offset + column.total_compressed_size - 1] ^= 1
    path.write_bytes(data)
    assert kept(path, out, "meta.year == 2 and 'quote' in spans.kind") == ["b"]
    assert "cannot be read" in run(path, tmp_path / "all", *ONE_JSONL, "--where", "meta.junk == 1", status=1).stderr


def test_json_as_python_writes_it(tmp_path, out):
    lines = [
        r'{"meta": {"body": "a", "n": NaN, "tag": "\ud800"}, "meta.n": 5}',
        r'{"meta.n": 5, "meta": {"n": Infinity, "body": "b"}}',
        r'{"meta.n": 5, "meta": {"body": "c"}}',
        r'{"meta": {"body": "d", "n": 123456789012345678901234567890}}',
        r'{"meta": {"body": "e", "n": "2.5"}}',
        r'{"meta": {"body": "f", "n": 9, "n": 0}}',
        r'{"meta": {"body": "g", "n": "many"}}',
    ]
    (path := tmp_path / "a.jsonl").write_text("\n".join(lines))
    run(path, out, *ONE_JSONL, "--text-field", "meta.body", "--where", "meta.n > 2 or meta.tag == 'x'")
    assert exported_texts(out) == ["b", "c", "d", "e"]
    assert total(out, "where_mismatches") == 1


def test_csv_cells_as_numpy_and_spreadsheets_write_them(tmp_path, out):
    lists = [np.array(["a", "b"]), np.array(["b"])]
    frame = pd.DataFrame({"text": ["yes", "no"], "score": [0.75, 0.5], "flag": ["TRUE", "FALSE"], "lang": lists})
    frame["meta"] = [{"n": np.float64(1), "tags": lists[0]}, {"n": np.float64(2), "tags": lists[1]}]
    frame.to_csv(path := tmp_path / "a.csv", sep=";", decimal=",", index=False)
    conditions = ["score > 0.7", "flag", "lang[1] == 'b'", "meta.n == 1", "'a' in meta.tags"]
    assert kept(path, out, *conditions) == kept(path, tmp_path / "any", " or ".join(conditions)) == ["yes"]


def test_wet_has_its_headers_and_plain_text_has_no_fields(tmp_path, out):
    header = (
        "WARC/1.0\r\nWARC-Type: conversion\r\nWARC-Target-URI: <http://{}/>\r\nContent-Length: {}\r\n\r\n{}\r\n\r\n"
    )
    pages = [("a.no", "long text"), ("a.no", "short"), ("b.no", "other text")]
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.wet").write_text("".join(header.format(host, len(text), text) for host, text in pages))
    (tmp_path / "in" / "b.txt").write_text("plain")
    assert kept(tmp_path / "in" / "*", out, "url == 'http://a.no/' and `content-length` > 5") == ["long text"]
    assert total(out, "dropped_where") == 3


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("int_score >= 0 or int_scor > 1", "no record has the field int_scor."),
        ("source == web", "no record has the field web."),
        ("meta.month is null", "no record has the field meta.month."),
        ("source > 3", "a type that suits source > 3."),
        ("not lang == 'nno_Latn'", "a type that suits lang == 'nno_Latn'."),
        ("3 not in lang", "a type that suits 3 not in lang."),
        ("int_score", "a type that suits int_score."),
        ("int_score => 3", "at character 11 (=> 3): write >="),
    ],
)
def test_a_mistake_is_refused_before_anything_runs(mixed, out, condition, message):
    assert message in run(mixed.files[0].parent, out, *ONE_JSONL, "--where", condition, status=2).stderr
    assert not list(out.glob("oscar-*"))


def test_why_gives_the_values(tmp_path, out):
    records = [{"text": "Poor.", "int_score": 2, "lang": ["nno"]}, {"text": "Good.", "int_score": 3, "year": 1}]
    assert kept(write_records(tmp_path / "a.jsonl", records), out, "int_score >= 3 or year == 2 or 'x' in lang")
    assert 'int_score is 2, year is absent, lang is ["nno"]' in corpusmill("why", out, "Poor.").stdout


@needs_data
def test_real_pages(out):
    path = DATA / "web" / "ccnet_en.jsonl.zst"
    records = list(hplt.read_records(path))
    expected = [record["text"] for record in records if record["metadata"]["perplexity"] < 250]
    assert 0 < len(expected) < len(records)
    assert kept(path, out, "metadata.perplexity < 250") == expected
