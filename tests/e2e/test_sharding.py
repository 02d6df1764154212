import gzip
import json
import resource
from collections import Counter

import pytest
import zstandard

from support import DATA_ONLY, data_digests, prose, run, stage_of, texts_in, write_records

SHARD = ["--until", "shard"]


def shard_sizes(output):
    return [len(gzip.decompress(path.read_bytes())) for path in output.glob("text_shards/train_*")]


def test_every_document_of_every_format_is_in_exactly_one_output(tmp_path, out):
    source = tmp_path / "in"
    parts = [prose(300, seed) for seed in range(5)]
    write_records(source / "a.jsonl.gz", parts[0])
    write_records(source / "deeper" / "b.JSONL", [f" \n{text}\u3000" for text in parts[1]] + ["", " \n"])
    frames = [write_records(tmp_path / "frame.zst", [text]).read_bytes() for text in parts[2]]
    (source / "frames.jsonl.zst").write_bytes(b"\x50\x2a\x4d\x18\x02\0\0\0hi" + b"".join(frames))
    long_window = zstandard.ZstdCompressor(compression_params=zstandard.ZstdCompressionParameters(window_log=31))
    with zstandard.open(source / "long.jsonl.zst", "wb", cctx=long_window) as file:
        file.write(write_records(tmp_path / "plain", parts[3]).read_bytes())
    (source / "book.txt").write_text("\n".join(parts[4][:3]))
    (source / "README.md").write_text("about this corpus")

    result = run(source, out, *SHARD, "--shard-size-mb", "0.05")
    assert Counter(texts_in(out)) == Counter(sum(parts[:4], []) + ["\n".join(parts[4][:3])])
    assert "README.md" in result.stderr
    assert stage_of(out, "shard")["counts"]["dropped_empty"] == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_as_windows_saves_it_reads_like_a_clean_one(tmp_path, out, encoding):
    texts = [*prose(3000), "😀 line\u2028separator"]
    lines = "\r\n\r\n".join(json.dumps({"text": text}, ensure_ascii=False) for text in texts)
    (tmp_path / "a.jsonl").write_bytes(lines.encode(encoding))
    run(tmp_path / "a.jsonl", out, *SHARD)
    assert Counter(texts_in(out)) == Counter(texts)


@pytest.mark.parametrize(
    "counts", [(1270, 1340, 670), (1860, 1410, 10), (4000, 2), (3000, *[1] * 400, *[30] * 20)], ids=lambda c: str(c[:3])
)
def test_shards_are_level_whatever_the_files(tmp_path, out, counts):
    texts = []
    for seed, count in enumerate(counts):
        texts += (part := prose(count, seed, words=(20, 400)))
        write_records(tmp_path / "in" / f"{seed}.jsonl.zst", part)
    run(tmp_path / "in", out, *SHARD, "--shard-size-mb", "0.025", "--set", "shard.shards_per_task=16")
    sizes = shard_sizes(out)
    assert len(sizes) in (64, 128)
    assert max(sizes) <= 1.05 * min(sizes)
    assert Counter(texts_in(out)) == Counter(texts)


def test_one_file_fills_more_shards_than_may_be_open(tmp_path, out):
    source = write_records(tmp_path / "a.jsonl", texts := prose(3000))
    limit = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (100, 100))  # noqa: E731
    run(source, out, *SHARD, "--shard-size-mb", "0.004", "--threads", "3", preexec_fn=limit)
    assert len(shard_sizes(out)) == 1024
    assert Counter(texts_in(out)) == Counter(texts)
    assert "with 3 threads" in (out / "logs" / "shard-00000.log").read_text()


def test_no_input_is_refused_and_thousands_of_tiny_files_work(tmp_path, out):
    source = tmp_path / "in"
    source.mkdir()
    assert "no input" in run(source, out, status=2).stderr
    (source / "empty.jsonl").touch()
    assert "every file is empty" in run(source, out, status=2).stderr
    assert not out.exists()
    for number, text in enumerate(texts := prose(5000, words=(3, 9))):
        write_records(source / f"{number:0100}.jsonl.zst", [text])
    run(source, out, *SHARD)
    assert Counter(texts_in(out)) == Counter(texts)


def test_a_small_corpus_keeps_most_for_training_and_too_small_a_one_fails(tmp_path, out):
    run(write_records(tmp_path / "a.jsonl", prose(200)), out, *SHARD)
    assert (len(texts_in(out, "train*")), len(texts_in(out, "validation*"))) == (190, 10)
    run(write_records(tmp_path / "b.jsonl", prose(2)), tmp_path / "two", *SHARD)
    assert len(texts_in(tmp_path / "two", "validation*")) == 1
    failed = run(tmp_path / "b.jsonl", tmp_path / "thin", "--shard-size-mb", "0.0001", status=1)
    assert "--shard-size-mb" in failed.stderr
    assert not list(tmp_path.glob("thin/text_shards/*"))
    tiny = write_records(tmp_path / "c.jsonl", ["ab", "cd", "ef"])
    assert "too short to learn" in run(tiny, tmp_path / "short", "--until", "tokenize", status=1).stderr


def test_bad_records_are_logged_by_line_and_too_many_fail(tmp_path, out):
    source = write_records(tmp_path / "a.jsonl", texts := prose(50))
    with source.open("a") as file:
        file.write('\n{broken\n{"text": 5}\n')
    assert "2 bad" in run(source, out, *SHARD).stdout
    assert Counter(texts_in(out)) == Counter(texts)
    assert "a.jsonl:52: not valid JSON" in (out / "logs" / "shard-00000.log").read_text()
    with source.open("a") as file:
        file.write("{broken\n" * 9)
    assert "a.jsonl:52" in run(source, tmp_path / "worse", *SHARD, status=1).stderr
    assert not list(tmp_path.glob("worse/text_shards/*"))


@pytest.mark.parametrize(
    "scores",
    [{"scores": [0.2, 0.4]}, {"scores": ["0.3"]}, {"doc_scores": [3, 9, 9]}, {"scores": [], "doc_scores": [3]}],
)
def test_quality_sampling_reads_every_release(tmp_path, out, scores):
    weak = [{"text": text, **scores} for text in prose(4000, 1, words=(3, 5))]
    strong = [{"text": text, "scores": [0.8]} for text in prose(500, 2, words=(3, 5))]
    unscored = {"text": "no scores", "scores": []}
    run(write_records(tmp_path / "a.jsonl", [*weak, *strong, unscored]), out, *SHARD, "--sample_power", "2")
    kept = Counter(text[0] for text in texts_in(out))
    assert kept["2"] == 500
    assert kept["1"] == pytest.approx(4000 * 0.5**2, abs=100)
    assert stage_of(out, "shard")["counts"]["dropped_bad"] == 1


def test_the_quality_draw_depends_on_the_seed_and_document_alone(tmp_path):
    records = [{"text": text, "scores": [0.3]} for text in prose(400)]
    write_records(tmp_path / "one" / "a.jsonl", records)
    write_records(tmp_path / "two" / "a.jsonl", records[:100:-1])
    write_records(tmp_path / "two" / "b.jsonl", records[:101])
    kept = []
    for source, seed in (("one", 1), ("two", 1), ("one", 2)):
        run(tmp_path / source, output := tmp_path / f"{source}{seed}", *SHARD, "--sample-power", "1", "--seed", seed)
        kept.append(set(texts_in(output)))
    assert kept[0] == kept[1] != kept[2]


def test_json_lines_are_known_by_content_where_the_name_does_not_tell(tmp_path, out):
    (tmp_path / "in").mkdir()
    for seed, form in enumerate(['{{ "text": "{}" }}\n', '"{}"\n']):
        lines = "".join(map(form.format, prose(20, seed)))
        (tmp_path / "in" / f"{seed}.gz").write_bytes(gzip.compress(lines.encode()))
    run(tmp_path / "in", out, *SHARD)
    assert Counter(texts_in(out)) == Counter(prose(20, 0) + prose(20, 1))


def test_sampling_without_scores_says_what_is_missing(corpus, out, tmp_path):
    (tmp_path / "a.txt").write_text("no scores")
    assert "no scores" in run(tmp_path / "a.txt", out, *SHARD, "--sample-power", "1", status=1).stderr
    assert "doc_scores" in run(corpus, out, *SHARD, "--sample-power", "1", status=1).stderr


def test_validation_comes_from_every_file(corpus, out):
    run(corpus, out, *DATA_ONLY, *SHARD, "--validation-documents", "40")
    assert Counter(text[0] for text in texts_in(out, "validation*")) == dict.fromkeys("0123", 10)
    assert not set(texts_in(out, "validation*")) & set(texts_in(out, "train*"))


def test_the_document_cap_is_exact_and_even(tmp_path, out):
    counts = (3000, 3000, 1500, 1500, 3)
    for seed, count in enumerate(counts):
        records = [{"text": text, "scores": [0.3]} for text in prose(count, seed)]
        write_records(tmp_path / "in" / f"{seed}.jsonl", records)
    flags = ["--max-documents", "1500", "--sample-power", "1", "--validation-documents", "7", "--shard-size-mb", "0.1"]
    run(tmp_path / "in", out, *SHARD, *flags, "--set", "shard.shards_per_task=16")
    assert stage_of(out, "shard")["tasks"]["done"] > 1
    texts = texts_in(out)
    assert len(set(texts)) == len(texts) == 1500
    assert len(texts_in(out, "validation*")) == 7
    assert len(shard_sizes(out)) == 16
    for seed, count in enumerate(counts):
        assert sum(text[0] == str(seed) for text in texts) == pytest.approx(count / 6, abs=60)
    assert sum(int(text.split()[0][2:]) >= 1500 for text in texts) == pytest.approx(500, abs=60)


def test_a_pattern_and_a_text_field_choose_what_is_read(tmp_path, out):
    for seed, name in enumerate(["8_1", "9_1", "10_1"]):
        write_records(tmp_path / "in" / f"{name}.jsonl.zst", [{"content": text} for text in prose(20, seed)])
    run(tmp_path / "in", out, *SHARD, "--pattern", "{9,10}_*", "--text-column", "content")
    assert Counter(text[0] for text in texts_in(out)) == {"1": 20, "2": 20}


def test_the_bytes_do_not_depend_on_threads_or_simd(tmp_path, monkeypatch):
    source = write_records(tmp_path / "a.jsonl.zst", prose(12000))
    digests = []
    for threads, simd in ((1, ""), (5, ""), (2, "portable")):
        monkeypatch.setenv("CORPUSMILL_SIMD", simd)
        flags = ["--until", "tokenize", "--shard-size-mb", "1", "--validation-documents", "50", "--threads", threads]
        run(source, tmp_path / str(threads), *flags, "--set", "tokenizer.memory_mb=1")
        digests.append(data_digests(tmp_path / str(threads)))
    assert digests[0] == digests[1] == digests[2]
    assert stage_of(tmp_path / "1", "train-tokenizer")["counts"]["pruned_words"] > 0
