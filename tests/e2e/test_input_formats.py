"""CSV, WET, tar, base64 and the layouts of JSON, as their usual writers save them; encodings; and the first look."""

import base64
import csv
import gzip
import io
import json
import lzma
import subprocess
import tarfile
import zipfile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import zstandard

from corpus_files import tar_bytes, wet_bytes
from support import BIN, DATA, ONE_JSONL, corpusmill, exported, exported_texts, inspect, needs_data, prose, run

TEXTS = [*prose(40), "NA", "null", "007", " a, b; c\td | e ", '"Quoted," she said.', "two\nlines\r\n\nand \\ ø", '"']
FRAME = pd.DataFrame({"id": range(100, 100 + len(TEXTS)), "text": TEXTS, "score": 0.5})
RECORDS = FRAME.to_dict("records")
LINES = FRAME.to_json(orient="records", lines=True).encode()


def texts_of(path, data, *flags):
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return [sample["text"] for sample in inspect(path, "--samples", 10**6, *flags)["samples"]]


def look(path, data, **settings):
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    question = {"files": [str(path)], "look": True, "settings": {f"input.{k}": v for k, v in settings.items()}}
    command = [BIN / "corpusmill-shard", "--ask", json.dumps(question)]
    return json.loads(subprocess.run(command, capture_output=True, text=True).stdout)


def refusal(path, data, **settings):
    return look(path, data, **settings)["error"]


def parquet(columns):
    sink = io.BytesIO()
    pq.write_table(pa.table(columns), sink)
    return sink.getvalue()


def zipped(name):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(name, "text")
    return packed.getvalue()


def as_csv(**options):
    return FRAME.to_csv(**{"index": False, **options})


WITH_IDS = {
    "plain.csv": as_csv(),
    "index.csv": as_csv(index=True),
    "quoted.csv": as_csv(quoting=csv.QUOTE_ALL),
    "excel.csv": as_csv(sep=";", decimal=",", lineterminator="\r\n").encode("utf-8-sig"),
    "declared.csv": "sep=|\n" + as_csv(sep="|"),
    "titled.csv": "Notes, by year,\nExported,2024\n,,\n" + as_csv() + ",,\n\n",
    "joined.csv": FRAME[:9].to_csv(index=False) + "\ufeff" + FRAME[9:].to_csv(index=False),
    "unicode.txt": as_csv(sep="\t").encode("utf-16"),
    "tabs.csv.gz": gzip.compress(as_csv(sep="\t").encode()),
    "part-0.zst": zstandard.compress(as_csv(quoting=csv.QUOTE_ALL).encode()),
    "csv.jsonl": as_csv(),
    "lines.csv": LINES,
    "lines.txt": LINES,
    "columns.json": FRAME.to_json(),
    "indented-columns.json.xz": lzma.compress(FRAME.to_json(indent=2).encode("utf-16")),
    "named-rows.json": FRAME.set_index("r" + FRAME["id"].astype(str)).to_json(),
    "index.json": FRAME.to_json(orient="index"),
    "table.json": FRAME.to_json(orient="table"),
    "columns.jsonl": FRAME.to_json(),
    "lists.json": json.dumps(FRAME.to_dict("list")),
    "noted-lists.json": json.dumps({"version": 2, **FRAME.to_dict("list")}),
    "under-key.json": json.dumps({"about": "notes of a year", "data": RECORDS, "more": [1]}, indent=4),
    "stream.jsonl": "".join(json.dumps(record, indent=2) + "\r\n" for record in RECORDS),
    "table.tar": tar_bytes({"a/README.md": b"no", "a/b.csv": as_csv().encode()}),
    "parquet.tgz": tar_bytes({"metadata.csv": b"text\nno\n", "å" * 99 + ".parquet": parquet(FRAME)}, "w:gz"),
    "tar.json": tar_bytes({"a.jsonl.gz": gzip.compress(LINES), "_temporary/b.jsonl": LINES}, format=tarfile.GNU_FORMAT),
    "joined.tar": tar_bytes({"a.txt": b""}) + tar_bytes({"nested.xz": tar_bytes({"b.json": LINES}, "w:xz")}),
}


def test_tables_json_and_archives_give_their_texts_and_ids_under_any_name(tmp_path, out):
    for name, data in WITH_IDS.items():
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    corpusmill("run", "--output", out, "--backend", "local", *ONE_JSONL, "--input", *WITH_IDS, cwd=tmp_path)
    records = iter(exported(out))
    for name in WITH_IDS:
        assert [next(records) for _ in TEXTS] == FRAME[["id", "text"]].to_dict("records"), name
    assert not list(records)
    assert "table.tar: not reading a/README.md" in "".join(log.read_text() for log in out.glob("logs/shard-*"))


@pytest.mark.parametrize(
    ("data", "texts"),
    [
        ("text\nOne, two; three\nFour, five\n", ["One, two; three", "Four, five"]),
        ('sentence\n"One, two"\nThree, four\nFive\n', ["One, two", "Three, four", "Five"]),
        ("Notes,\n,Story\n0,A first one\n1,A second one\n", ["A first one", "A second one"]),
        ('n, story, price\n1, "A, b", n/a\n2,  C, 3\n3, D, 4\n4, E, 5\n5, F, 6\n', ["A, b", " C", "D", "E", "F"]),
        ("Content,,\nid,review,stars\n1,A good film,5\n2,A bad film,1\n", ["A good film", "A bad film"]),
        ("text,,\nOne,,\nTwo,,\n", ["One", "Two"]),
        ("review\nGood\ntext\nBad\n", ["Good", "text", "Bad"]),
        (pd.Series(["One more", "Two"]).to_csv(), ["One more", "Two"]),
        (pd.Series(["One more", "Two"]).to_csv(index=False), ["One more", "Two"]),
        ("Timestamp,What did you think about the course?\n1,It was good\n", ["It was good"]),
        ('id,text\n1,"Hello\nthere, friend"\n2,a 5" nail\n', ["Hello\nthere, friend", 'a 5" nail']),
        ('id,text\n1,"Hello\nthere,friend"\n2,a 5" nail\n', ["Hello\nthere,friend", 'a 5" nail']),
        ('id,text\n1,"opens\n2,closes"\n3,a 5" nail\n', ['"opens', 'closes"', 'a 5" nail']),
        ('id\ttext\n1\t"opens\n2\tb\n', ['"opens', "b"]),
        ("n ; Text\n1;A\n", ["A"]),
        ('id,text\n1,"Spark said \\"so, then\\" \\\\ twice"\n', ['Spark said "so, then" \\ twice']),
    ],
)
def test_a_table_needs_neither_several_columns_nor_a_usual_name(tmp_path, data, texts):
    assert texts_of(tmp_path / "a.csv", data) == texts


@pytest.mark.parametrize(
    "text",
    [
        "text, content and body are names\nof fields, as we said\n",
        "the\tDT\ncat\tNN\n",
        "| id | text |\n| --- | --- |\n| 1 | a |\n",
        '{"text": "a"}\nThat line is JSON.\n',
        "The\tDT\nbody\tNN\nwas\tVBD\n",
        "body\tNN\nwas\tVBD\nfound\tVBN\n",
        "Name,Age\nAnn,3\nBob,4\n",
        "class\tKlasse\nhouse\tHaus\n",
        "Fields\n\nid,text\n1,Does a thing\n",
        "id|text\n---|---\n1|Does a thing\n",
        "WARC/1.0\nstarts a record.\n",
        "Not found in any book, the word lives on.\n",
        "<b>Bold</b> words\n",
        "RIFF is a container.\n",
    ],
)
def test_text_that_only_resembles_another_format_stays_text(tmp_path, text):
    assert texts_of(tmp_path / "a.txt", text, "--set", "input.text_unit=file") == [text]


MARKED = "one\ntwo.<|endoftext|>\nthree.<|endoftext|>\n<|endoftext|>\n"
TABLE = "id,text\n1,Does a thing\n"
PAGE = "<!DOCTYPE html>\n<html><body>Hi</body></html>\n"
XML = '<?xml version="1.0"?>\n<a>Hi</a>\n'
LOOKALIKES = [MARKED, TABLE, PAGE, XML, '{"text": "a"}\n']


@pytest.mark.parametrize("name", ["a.md", "a.css", "a.py", "a.ipynb", "a.HTML", "a.xml.gz"])
def test_nothing_is_guessed_in_markup_and_code(tmp_path, name):
    for text in LOOKALIKES:
        data = gzip.compress(text.encode()) if name.endswith(".gz") else text
        assert texts_of(tmp_path / name, data, "--set", "input.text_unit=file") == [text]


def test_nothing_is_guessed_against_a_unit_or_a_separator(tmp_path):
    for text in (MARKED, TABLE, '{"text": "a"}\n'):
        assert texts_of(tmp_path / "a.txt", text, "--set", "input.text_unit=line") == text.splitlines()
    assert texts_of(tmp_path / "a.txt", XML + "¶" + XML, "--set", "input.separator=¶") == [XML.strip()] * 2


def test_the_text_format_reads_any_file_and_member_as_it_is(tmp_path):
    flags = ["--set", "input.format=text", "--set", "input.text_unit=file"]
    texts = [*LOOKALIKES, "Forbidden", "%PDF-1.7\n", base64.b64encode(TEXTS[0].encode()).decode()]
    for text in texts:
        assert texts_of(tmp_path / "a.csv.gz", gzip.compress(text.encode("utf-16")), *flags) == [text]
    members = {f"{number}.jsonl": text.encode() for number, text in enumerate(texts)}
    assert texts_of(tmp_path / "a.tar", tar_bytes(members), *flags) == texts
    for text in (PAGE, XML, "Forbidden", "%PDF-1.7\n"):
        assert "input.format=text" in refusal(tmp_path / "a.txt", text)


def test_the_text_format_cuts_a_large_file_between_its_blocks(tmp_path, out):
    texts = [json.dumps({"text": text}) + '\n{"text": "more"}' for text in prose(1500)]
    (tmp_path / "a.jsonl").write_text("\n\n".join(texts))
    run(tmp_path / "a.jsonl", out, *ONE_JSONL, "--shard-size-mb", 0.1, "--set", "input.format=text")
    assert len(list((out / ".corpusmill" / "records" / "shard").iterdir())) > 1
    assert exported_texts(out) == texts


def test_a_separator_that_does_not_occur_is_reported(tmp_path, out):
    (tmp_path / "a.txt").write_text("a\n---\nb\n")
    result = run(tmp_path / "a.txt", out, *ONE_JSONL, "--set", r"input.separator=\n---\n")
    assert "input.separator is not in the start of" in result.stdout + result.stderr
    assert "A backslash is text" in result.stdout + result.stderr


def test_a_cell_that_says_text_does_not_make_its_row_the_header(tmp_path):
    for data, field, texts in (
        ("id,message,type\n1,Hello,text\n2,Fine,text\n3,Photo,image\n", "message", ["Hello", "Fine", "Photo"]),
        ("word,meaning\ncat,a pet\nbody,the frame\ndog,a friend\n", "meaning", ["a pet", "the frame", "a friend"]),
    ):
        assert f'"{field}"' in refusal(tmp_path / "a.csv", data)
        assert texts_of(tmp_path / "a.csv", data, "--text-field", field) == texts


@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_a_table_that_is_cut_anywhere_inside_quotes_fails(tmp_path, delimiter):
    whole = 'id,text\n1,"Hello\nthere"\n2,"A long\nstory\nends"\n'.replace(",", delimiter)
    for end in ("A lo", "A long\n", "story\n"):
        (tmp_path / "a.csv").write_text(whole[: whole.index(end) + len(end)])
        result = corpusmill("inspect", tmp_path / "a.csv", status=None)
        assert result.returncode != 0
        assert "cut short" in result.stderr


@pytest.mark.parametrize(
    ("record", "text"),
    [
        ({"text": ["a.", "b."], "labels": [0, 1]}, "a.\nb."),
        ({"source": "今天天气很好。"}, "今天天气很好。"),
        ({"target": "我们明天一起去公园"}, "我们明天一起去公园"),
        ({"messages": [{"content": [{"type": "text", "text": "hi"}]}, {"content": "yo"}]}, "hi\nyo"),
    ],
)
def test_one_line_of_json_lines_is_one_record(tmp_path, record, text):
    assert texts_of(tmp_path / "a.jsonl", json.dumps(record) + "\n") == [text]


def test_what_lies_beside_a_crawl_is_left_out_and_reported(tmp_path, out):
    files = {
        "a.warc.wet.gz": wet_bytes([b"A page"]),
        "b.jsonl.gz": b'{"text": "A record"}',
        "en/text.gz": base64.b64encode(b"A page from warc2text"),
    }
    beside = {"en/url.gz": b"http://a.b/\n", "en/mime.gz": b"text/html\n", "wet.paths.gz": b"crawl-data/a.wet.gz\n"}
    (tmp_path / "in" / "en").mkdir(parents=True)
    for name, data in {**files, **beside}.items():
        (tmp_path / "in" / name).write_bytes(gzip.compress(data))
    (tmp_path / "in" / "config.json").write_text(json.dumps({"description": "A crawl of news"}, indent=1))
    result = run(tmp_path / "in", out, *ONE_JSONL)
    assert exported_texts(out) == ["A page", "A record", "A page from warc2text"]
    assert "not reading 4 other files" in result.stdout + result.stderr


def test_scores_in_csv_sample_as_they_do_in_json(tmp_path):
    frame = pd.DataFrame({"text": prose(200), "scores": [[number / 400, 0.25] for number in range(200)]})
    frame.to_csv(tmp_path / "a.csv")
    frame.to_json(tmp_path / "a.json")
    frame.to_json(tmp_path / "a.jsonl", orient="records", lines=True)
    for name in ("a.csv", "a.json", "a.jsonl"):
        run(tmp_path / name, tmp_path / f"{name}-out", *ONE_JSONL, "--sample-power", 2)
    kept = exported_texts(tmp_path / "a.jsonl-out")
    assert 0 < len(kept) < 200
    assert exported_texts(tmp_path / "a.csv-out") == exported_texts(tmp_path / "a.json-out") == kept


@pytest.mark.parametrize(
    ("turns", "speaker", "words"), [("messages", "role", "content"), ("conversations", "from", "value")]
)
def test_a_chat_is_one_document_in_json_and_in_tables(tmp_path, turns, speaker, words):
    chats = [["a", "b c"], ["d", None, "e"], [], ["f"]]
    columns = {"source": ["web"] * 4, turns: [[{speaker: "user", words: text} for text in chat] for chat in chats]}
    arrow = io.BytesIO()
    with pa.ipc.new_stream(arrow, pa.table(columns).schema) as writer:
        writer.write_table(pa.table(columns))
    frame = pd.DataFrame(columns)
    for data in (
        parquet(columns),
        arrow.getvalue(),
        frame.to_json(orient="records", lines=True),
        frame.to_json(),
        json.dumps(columns),
    ):
        for flags in (["--set", "input.batch_size=1"], ["--text-field", f"{turns}.{words}"]):
            assert texts_of(tmp_path / "chats", data, *flags) == ["a\nb c", "d\ne", "f"]
    assert texts_of(tmp_path / "one.json", json.dumps({turns: columns[turns][0]}, indent=1)) == ["a\nb c"]
    assert f"{turns}.{words}" in refusal(tmp_path / "a", parquet({"prompt": TEXTS[:4], **columns}))


@needs_data
def test_a_real_wet_file_gives_its_page():
    path = DATA / "web" / "whirlwind.warc.wet.gz"
    header, _, body = gzip.decompress(path.read_bytes()).partition(b"WARC-Type: conversion")[2].partition(b"\r\n\r\n")
    [sample] = inspect(path)["samples"]
    assert sample["text"].encode() + b"\r\n\r\n" == body
    assert f"WARC-Record-ID: {sample['id']}".encode() in header


@pytest.mark.parametrize(
    ("encoding", "word"), [("windows-1252", "“blåbær” €"), ("shift_jis", "表示ソフト"), ("koi8-r", "ёжик")]
)
def test_an_encoding_applies_to_every_text_format(tmp_path, encoding, word):
    texts = [f"{number} is a {word} and a {word}" for number in range(20)]
    frame = pd.DataFrame({"id": range(20), "text": texts})
    files = {
        "a.txt": "\n".join(texts).encode(encoding),
        "a.jsonl": frame.to_json(orient="records", lines=True, force_ascii=False).encode(encoding),
        "a.json": frame.to_json(force_ascii=False).encode(encoding),
        "a.csv": frame.to_csv().encode(encoding),
        "a.wet": wet_bytes(text.encode(encoding) for text in texts),
        "base64": b"\n".join(base64.b64encode(text.encode(encoding)) for text in texts),
    }
    files["a.tar"] = tar_bytes({"a.json": files["a.json"]})
    flags = ["--set", f"input.encoding={encoding}", "--set", "input.text_unit=line"]
    for name, data in files.items():
        assert "--encoding" in refusal(tmp_path / name, data), name
        assert texts_of(tmp_path / name, data, *flags) == texts, name
    assert texts_of(tmp_path / "marked.txt", "\n".join(texts).encode("utf-8-sig"), *flags) == texts


@pytest.mark.parametrize(("encoding", "tasks"), [("utf-8", 4), ("cp1252", 1)])
def test_a_large_file_with_a_separator_is_split_only_where_that_is_safe(tmp_path, out, encoding, tasks):
    texts = [text.replace(" ", "\n\n", 2) for text in prose(1500)]
    (tmp_path / "a.txt").write_bytes(" ¶\n".join(texts).encode(encoding))
    flags = ["--shard-size-mb", 0.1, "--encoding", encoding, "--set", "input.separator=¶"]
    assert "no effect" not in run(tmp_path / "a.txt", out, *ONE_JSONL, *flags).stderr
    assert min(len(list((out / ".corpusmill" / "records" / "shard").iterdir())), 4) == tasks
    assert exported_texts(out) == texts


LABELS = {"input_ids": [[1, 2]] * 8, "mood": ["very good", "bad"] * 4}
REFUSED = {
    "Git LFS pointer": "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
    "web page": "\n<!-- a proxy -->\n<HTML><body>503</body></HTML>".encode("utf-16"),
    "error page": '<?xml version="1.0"?>\n<Error><Code>AccessDenied</Code></Error>',
    "is XML": '<?xml version="1.0"?>\n<TEI/>',
    "Entry not found": "Entry not found",
    "error message": '{"error":"Invalid username or password."}',
    "PDF": b"%PDF-1.7\n1 0 obj\n",
    ".xlsx": zipped("[Content_Types].xml"),
    "7z": b"7z\xbc\xaf\x27\x1c\0\4" + bytes(24),
    "compressed twice": gzip.compress(gzip.compress(LINES)),
    "raw responses": wet_bytes([b"HTTP/1.1 200 OK\r\n\r\n"], "response"),
    "base64 -d": base64.encodebytes(TEXTS[0].encode() * 3),
    "a/b.xml": tar_bytes({"a/b.xml": b"<a/>"}),
    "b.txt is a Git LFS": tar_bytes({"b.txt": b"version https://git-lfs.github.com/spec/v1\n"}),
    '"mood", which seems to be a label': parquet(LABELS),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_look_names_what_a_file_is_whatever_it_is_called(tmp_path, cause):
    binary = ["a.parquet"] if cause in ("Git LFS pointer", "error page", "Entry not found", "PDF") else []
    for name in ("a.txt", "a.jsonl.gz", "a.csv", *binary):
        message = refusal(tmp_path / name, REFUSED[cause])
        assert name in message
        assert cause in message


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", pd.DataFrame(LABELS).to_csv(), "seems to be a label"),
        ("a.json", pd.DataFrame(LABELS).to_json(), "seems to be a label"),
        ("a.csv", "1,The first row is a sentence.\n2,So is the second.\n", "no header row"),
        ("a.json", FRAME.to_json(orient="split"), 'orient="split"'),
        ("a.json", FRAME.to_json(orient="values"), 'orient="values"'),
        ("a.json", json.dumps({"train": RECORDS, "test": RECORDS[:2]}), "--text-field train.text"),
        ("a.json", "// Exported today\n" + json.dumps(RECORDS[0], indent=1), "a.json:1: JSON has no comments"),
        ("a.json", json.dumps({"id": [1, 2], "text": ["a", "b", "c"]}), "do not have the same rows"),
        ("a.csv", "今天天气很好。\n我们去公园。\n", "no header row"),
        ("a.json", json.dumps([[{"role": "user", "content": "hi"}]]), '{"messages": [...]}'),
        ("about.json", json.dumps({"description": "A crawl of village news"}, indent=1), "as a file of settings is"),
        ("a.jsonl", json.dumps({"sentence": "Hello there my friend", "ents": [{"text": "Hello"}]}), '"sentence"'),
    ],
    ids=[
        "csv label",
        "json label",
        "no header",
        "split",
        "values",
        "two keys",
        "comment",
        "uneven",
        "Chinese",
        "chats",
        "settings",
        "spans",
    ],
)
def test_what_is_ambiguous_is_refused_with_a_way_forward(tmp_path, name, data, message):
    assert message in refusal(tmp_path / name, data)


def test_records_under_one_of_several_keys_can_be_chosen(tmp_path):
    data = json.dumps({"test": RECORDS[:2], "train": RECORDS})
    assert texts_of(tmp_path / "a.json", data, "--text-field", "train.text") == TEXTS


def test_a_look_describes_a_file_and_leaves_damage_to_its_task(tmp_path):
    def described(name, data):
        return look(tmp_path / name, data)["descriptions"]

    assert described("a.tsv", "n\tstory\n1\tOnce upon a time\n") == [{"format": "TSV", "text_field": "story"}]
    assert described("a.tar", tar_bytes({"a.jsonl": LINES})) == [{"format": "tar", "text_field": "text"}]
    assert described("a.json", json.dumps({"text": ["a" * 1000] * 5000})) == [{"format": "JSON"}]
    for name, data in {
        "cut.jsonl.gz": gzip.compress(LINES)[:-50],
        "cut.parquet": parquet(FRAME)[:-50],
        "cut.json": FRAME.to_json(indent=1)[:-50],
        "bad.jsonl": b'{"text": "a"}\n' + b"oops\n" * 50,
    }.items():
        assert len(described(name, data)) == 1
    assert 'no "story" field' in refusal(tmp_path / "a.jsonl", LINES, text_field="story")
    assert 'no encoding "klingon"' in refusal(tmp_path / "a.jsonl", LINES, encoding="klingon")


def test_a_file_is_cut_anew_when_its_separator_changes(out, tmp_path):
    texts = [f"{first}\n\n{second}" for first, second in zip(prose(400, 1), prose(400, 2), strict=True)]
    (source := tmp_path / "stories.txt").write_text("\n@@@\n".join(texts))
    run(source, out, *ONE_JSONL, "--shard-size-mb", "0.01")
    corpusmill("resubmit", out, "--set", "input.separator=@@@")
    assert exported_texts(out) == texts
