import collections
import itertools
import resource

import numpy as np

from reference.formats import IndexedDataset
from support import (
    DATA_ONLY,
    corpusmill,
    counts_of,
    exported,
    inspect,
    load_tokens,
    prose,
    run,
    texts_in,
    write_records,
)

JSONL = ["--recipe", "jsonl", "--shards", "3"]


def test_the_order_is_uniform_and_depends_on_the_input_and_seed_alone(tmp_path):
    texts = prose(6000, words=(60, 100))
    for part in range(3):
        write_records(tmp_path / "in" / f"{part}.jsonl", texts[part * 2000 : (part + 1) * 2000])

    def order(name, *flags):
        few_files = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))  # noqa: E731
        run(tmp_path / "in", tmp_path / name, *JSONL, "--shuffle", *flags, preexec_fn=few_files)
        assert all(record["text"] == texts[record["id"]] for record in exported(tmp_path / name))
        return [record["id"] for record in exported(tmp_path / name)]

    ids = order("one task", "--threads", 1)
    assert sorted(ids) == list(range(6000))
    assert order("spilled", "--set", "shuffle.memory_mb=1", "--threads", 3) == ids
    assert order("many tasks", "--shard-size-mb", 0.07) == ids
    tasks = len(list((tmp_path / "many tasks").glob("logs/shard-*")))
    assert tasks > 32
    assert len(list((tmp_path / "many tasks" / ".corpusmill" / "parts").iterdir())) == 3 * tasks
    assert order("other seed", "--seed", 1) != ids

    # Where a tenth of the input lands: chi-squared with 81 degrees of freedom, whose 0.1% points are 47 and 126.
    cells = collections.Counter((id // 600, place // 600) for place, id in enumerate(ids))
    assert 47 < sum((cells[cell] - 60) ** 2 / 60 for cell in itertools.product(range(10), repeat=2)) < 126
    assert abs(np.corrcoef(ids[:-1], ids[1:])[0, 1]) < 0.05


def copies_in(folder):
    texts = prose(900)
    for part in range(4):
        write_records(folder / f"{part}.jsonl.zst", [*texts[part * 200 : part * 200 + 300], *["the same"] * 50])
    return texts + ["the same"]


def test_shuffling_keeps_copies_apart_and_dedup_keeps_the_first(tmp_path):
    distinct = copies_in(tmp_path / "in")
    run(tmp_path / "in", tmp_path / "all", *JSONL, "--shuffle", "--shard-size-mb", 0.05)
    places = [place for place, record in enumerate(exported(tmp_path / "all")) if record["text"] == "the same"]
    assert len(places) == 200
    assert places[-1] - places[0] > 1200

    assert (
        "499 duplicates" in run(tmp_path / "in", tmp_path / "once", *JSONL, "--dedup", "--shard-size-mb", 0.05).stdout
    )
    ids = {record["text"]: record["id"] for record in exported(tmp_path / "once")}
    assert sorted(record["text"] for record in exported(tmp_path / "once")) == sorted(distinct)
    assert (ids["the same"], ids[distinct[250]]) == (300, 250)
    corpusmill("verify", tmp_path / "once")


def test_no_copy_of_a_validation_document_is_left_in_training(tmp_path, out):
    distinct = copies_in(tmp_path / "in")
    run(tmp_path / "in", out, "--dedup", *DATA_ONLY)
    assert len(list(out.glob("logs/shuffle-*"))) > 1
    assert sorted(texts_in(out)) == sorted(distinct)
    assert len(texts_in(out, "validation*")) == counts_of(out, "shuffle")["validation_documents"] > 30
    corpusmill("verify", out)
    shown = inspect(out / "tokenized_shards" / "validation.pt.gz", "--samples", 100)["samples"]
    assert [sample["ids"] for sample in shown] == [
        ids.tolist() for ids in load_tokens(out / "tokenized_shards" / "validation.pt.gz")
    ]
    assert [sample["text"].strip() for sample in shown] == texts_in(out, "validation*")


def test_tokens_follow_the_shuffled_order(corpus, tmp_path, gpt):
    run(corpus, tmp_path / "text", *JSONL, "--shuffle")
    run(corpus, tmp_path / "ids", "--recipe", "megatron", "--tokenizer", gpt.path, "--shuffle", "--shard-size-mb", 0.05)
    assert list(IndexedDataset(tmp_path / "ids" / "corpus_text_document")) == [
        gpt(record["text"]) for record in exported(tmp_path / "text")
    ]
