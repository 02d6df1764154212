import json

from reference.formats import even_split
from support import CORPUS_TEXTS, FOUR_TASKS, corpusmill, counts_of, exported_texts, prose, run, to_start, write_records


def test_jsonl_joins_subsets_filters_and_splits_evenly(tmp_path, out, gpt):
    subsets = [prose(count, seed) for seed, count in enumerate([1500, 2500, 501])]
    for seed, texts in enumerate(subsets):
        for part, share in enumerate(even_split(texts, 3)):
            write_records(tmp_path / str(seed) / f"part_{part * 5}.jsonl.gz", [{"content": text} for text in share])
    flags = ["--recipe", "jsonl", "--subset", 50, "--min-tokens", 150, "--tokenizer", gpt.path, *FOUR_TASKS]
    run(tmp_path / "1", out, "--input", tmp_path / "0", tmp_path / "2", *flags)
    first = [pair for seed in (1, 0, 2) for pair in enumerate(subsets[seed][: round(len(subsets[seed]) / 2)])]
    kept = [{"id": number, "text": text} for number, text in first if len(gpt(text)) >= 150]
    for shard, records in enumerate(even_split(kept, 5)):
        lines = [json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records]
        assert (out / f"oscar-{shard}.jsonl").read_text() == "".join(lines)
    counts = counts_of(out, "shard")
    assert (counts["dropped_outside_subset"], counts["dropped_too_short"]) == (4501 - 2250, 2250 - len(kept))
    corpusmill("verify", out)


def test_jsonl_keeps_ids_and_writes_the_fewest_escapes(tmp_path, out):
    (tmp_path / "a.jsonl").write_text(
        r'{"id": "x/1", "text": "\/\u2028\u007f\u001f\b\"\u00e5"}' + '\n{"text": "", "id": 7}'
    )
    run(tmp_path / "a.jsonl", out, "--recipe", "jsonl", "--shards", 1, "--prefix", "my data")
    expected = '{"id":"x/1","text":"/\u2028\x7f\\u001f\\b\\"å"}\n{"id":7,"text":""}\n'
    assert (out / "my data-0.jsonl").read_bytes() == expected.encode()


def test_fewer_jsonl_shards_leave_none_of_the_old_behind(corpus, out):
    run(corpus, out, "--recipe", "jsonl", "--shards", 12, *FOUR_TASKS)
    assert to_start(out, "--shards", 3) == {"merge": 3}
    corpusmill("resubmit", out, "--shards", 3)
    assert sorted(path.name for path in out.glob("oscar*")) == ["oscar-0.jsonl", "oscar-1.jsonl", "oscar-2.jsonl"]
    assert exported_texts(out) == CORPUS_TEXTS


def test_half_of_an_old_series_of_shards_is_never_left(own_corpus, out):
    run(own_corpus, out, "--recipe", "jsonl", "--shards", 4)
    (own_corpus / "0.jsonl.zst").write_bytes((own_corpus / "0.jsonl.zst").read_bytes()[:-9])
    corpusmill("resubmit", out, "--shards", 2, status=1)
    assert not list(out.glob("oscar*"))
