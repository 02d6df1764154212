"""Which files of a folder are read, and what is looked at before anything starts."""

import json
import shutil

import pytest

from support import ONE_JSONL, TOKENIZE, corpusmill, exported_texts, run, status_of, write_records

SPARK_PART = "part-00000-1b0e7c52-3f0a-4c1e-9d55-0a6f1e2b3c4d-c000.json"
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 12345\n"


def folder_of(folder, *names):
    for name in names:
        write_records(folder / name, [name] if ".json" in name else [])
        if ".json" not in name and name != "_SUCCESS":
            (folder / name).write_text("text\nrow\n")
    return folder


def plan(source, out, *flags):
    result = run(source, out, *ONE_JSONL, *flags, "--dry-run", "--format", "json")
    return json.loads(result.stdout)["input_files"], result.stderr


@pytest.mark.parametrize(
    ("names", "count", "left_out"),
    [
        (["a.csv", "b/c.tsv", "README.md"], 2, "1 other file: README.md"),
        (["a.tar", "b.wet", "c.tgz", "index.csv"], 3, "1 other file: index.csv"),
        (["a.jsonl", "metadata.csv", "old.tar"], 1, "2 other files: metadata.csv, old.tar"),
        (["a/metadata.csv", "z/deep/a.jsonl"], 1, "1 other file: a/metadata.csv"),
    ],
)
def test_tables_and_archives_are_read_where_there_is_nothing_else(tmp_path, out, names, count, left_out):
    files, messages = plan(folder_of(tmp_path / "in", *names), out)
    assert files == count
    assert f"not reading {left_out} (" in messages


def test_each_path_decides_for_itself_even_if_its_corpus_was_given_before(tmp_path, out):
    source = folder_of(tmp_path / "in", "a/sub/x.jsonl", "a/metadata.csv", "b/x.csv", "b/y.csv")
    assert plan(source / "a", out, "--input", source / "b")[0] == 3
    assert plan(source / "a" / "sub", out, "--input", source / "a")[0] == 1
    assert plan(source / "a" / "sub" / "x.jsonl", out, "--input", source / "a")[0] == 1
    assert plan(source / "?", out)[0] == 1
    assert plan(source / "[b]", out)[0] == 2
    assert ".csv, .tsv, .wet, .tar" in run(folder_of(tmp_path / "none", "a.docx"), out, status=2).stderr


@pytest.mark.parametrize("path", ["", "*", "*/*.json", "**/*.json"])
def test_sparks_unfinished_work_is_left_out_and_named(tmp_path, out, path):
    kept = f"_year=2023/{SPARK_PART}"
    source = folder_of(tmp_path / "in", "_SUCCESS", kept, f"_temporary/{SPARK_PART}")
    messages = run(source / path, out, *ONE_JSONL).stderr
    assert exported_texts(out) == [kept]
    assert "in/_temporary is unfinished Spark or Hadoop work" in messages
    assert "no _SUCCESS" not in messages


def test_an_unfinished_spark_folder_is_named_for_what_it_is(tmp_path, out):
    source = folder_of(tmp_path / "in", f"_temporary/0/{SPARK_PART}")
    for path in (source, source / "*"):
        assert "which is unfinished Spark or Hadoop work" in run(path, out, *ONE_JSONL, status=2).stderr
    assert plan(source / "_temporary", out)[0] == 1
    shutil.rmtree(source)
    folder_of(source, f"a=1/b=2/{SPARK_PART}")
    assert f"{source} looks like the output of an unfinished Spark job" in plan(source, out)[1]
    (source / "_SUCCESS").touch()
    assert "Spark" not in plan(source, out)[1] + plan(source / "a=1", out)[1]
    assert "Spark" not in plan(folder_of(tmp_path / "plain", "part-00000.json"), out)[1]


def test_the_format_and_the_text_field_are_printed(tmp_path, out):
    write_records(tmp_path / "in" / "a.jsonl", [{"url": "u", "content": "x"}])
    write_records(tmp_path / "in" / "b.jsonl.gz", [{"content": "y"}])
    (tmp_path / "in" / "c.txt").write_text("z")
    line = 'reading JSON lines, with the text in "content"; plain text'
    assert line in run(tmp_path / "in", out, *ONE_JSONL).stderr.splitlines()
    assert "reading" not in corpusmill("resubmit", out).stderr + corpusmill("status", out).stderr


def test_a_pointer_among_thousands_of_files_is_found_before_anything_starts(tmp_path, out):
    for number in range(2000):
        write_records(tmp_path / "in" / f"{number}.jsonl", ["a longer text " * 20])
    (tmp_path / "in" / "777.parquet").write_text(POINTER)
    message = run(tmp_path / "in", out, *ONE_JSONL, status=1).stderr
    assert "777.parquet" in message
    assert "LFS" in message
    assert not out.exists()
    assert "warning: a real run would be refused: " in plan(tmp_path / "in", out)[1]


def test_a_refused_language_starts_nothing_and_the_others_go_on(tmp_path, out):
    folder_of(tmp_path / "in", "aa/1.jsonl", "bb/1.jsonl", "cc/1.jsonl")
    write_records(tmp_path / "in" / "bb" / "2.jsonl", [{"title": "which", "summary": "one?"}])
    assert "error: bb: " in run(tmp_path / "in", out, *ONE_JSONL, "--language", "all", status=1).stderr
    assert [language["state"] for language in status_of(out)["languages"]] == ["done", "failed", "done"]
    assert not (out / "bb" / "logs").exists()
    assert "--text-field" in corpusmill("resubmit", out, status=1).stderr
    assert "2.jsonl" in corpusmill("status", out).stdout
    (tmp_path / "in" / "bb" / "2.jsonl").unlink()
    corpusmill("resubmit", out)
    (out / "bb" / "oscar-0.jsonl").unlink()
    assert status_of(out)["state"] == "incomplete"


def test_only_text_that_a_task_is_about_to_read_is_looked_at(own_corpus, out, tmp_path):
    assert "reading JSON lines" in run(own_corpus, out, "--until", "shard").stderr
    assert "reading" not in corpusmill("resubmit", out, *TOKENIZE).stderr
    tokens = run(
        out / "tokenized_shards", tmp_path / "b", "--tokenizer", out / "tokenizer.json", "--dry-run", status=None
    )
    assert "reading" not in tokens.stderr
    assert "would be refused" not in tokens.stderr


def test_files_of_zero_bytes_are_planned_and_submitted_with_a_warning(cluster, tmp_path, out):
    (tmp_path / "in").mkdir()
    for name in ("a.jsonl.zst", "b.jsonl.zst", "c.txt.gz"):
        with (tmp_path / "in" / name).open("wb") as file:
            file.truncate(1 << 30)
    cluster.call("scontrol", "update", "PartitionName=main", "State=DOWN")
    for flags in (["--dry-run"], []):
        result = run(tmp_path / "in", out, *TOKENIZE, *flags, backend="slurm")
        assert "a.jsonl.zst and other files start with nothing but zero bytes" in result.stderr
    assert status_of(out)["state"] == "pending"
