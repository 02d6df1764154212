"""The jsonl, megatron, packed and llama2c recipes, against their consumers and the tokenizers' own libraries."""

import hashlib
import importlib.util
import itertools
import json
import shutil
import struct
import sys

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import sentencepiece

from reference.formats import IndexedDataset, even_split, read_llama_vocabulary, read_packed_chunk, windows, write_index
from support import (
    DATA,
    corpusmill,
    counts_of,
    exported,
    flip_a_bit,
    hub_file,
    inspect,
    needs_data,
    output_digests,
    prose,
    run,
    to_start,
    write_records,
)

CORPUS_TEXTS = [text for seed in range(4) for text in prose(400, seed, words=(70, 70))]
FOUR_TASKS = ["--shard-size-mb", "0.05"]


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def megatron_reader(prefix):
    # The package's own start-up imports its GPU kernels, which the reader does not need.
    sys.modules["megatron.core"] = importlib.util.module_from_spec(importlib.util.find_spec("megatron.core"))
    importlib.import_module("megatron.core.tensor_parallel")
    from megatron.core.datasets.indexed_dataset import IndexedDataset

    return IndexedDataset(str(prefix))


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
    assert [record["text"] for record in exported(out)] == CORPUS_TEXTS


def test_megatron_opens_the_merged_pair(own_corpus, out, gpt):
    write_records(own_corpus / "5.jsonl", ["", {"text": ["one", "", "two <|endoftext|>"]}, {"text": [""]}, "last"])
    run(own_corpus, out, "--recipe", "megatron", "--tokenizer", gpt.path, "--append-eod", *FOUR_TASKS)
    expected = [[*gpt(text), gpt.eos] for text in [*CORPUS_TEXTS, "two <|endoftext|>", "last"]]
    expected.insert(-2, gpt("one"))
    dataset = megatron_reader(out / "corpus_text_document")
    assert [dataset[sequence].tolist() for sequence in range(len(dataset))] == expected
    assert dataset.document_indices.tolist() == [*range(1601), 1602, 1603]
    assert dataset[0].dtype == np.uint16
    assert counts_of(out, "tokenize")["dropped_empty"] == 2
    corpusmill("verify", out)
    shown = inspect(out / "corpus_text_document", "--first", 1601)
    assert shown["counts"] == {"documents": 1602, "sequences": 1603, "tokens": sum(map(len, expected))}
    assert shown["samples"] == [{"number": 1601, "ids": expected[-1], "text": "last<|endoftext|>"}]


@needs_data
@pytest.mark.parametrize(("name", "code"), [("gpt2", 8), ("xlm-roberta-base", 4)])
def test_megatron_has_hugging_faces_ids_for_real_text(out, name, code):
    from tokenizers import Tokenizer

    source = DATA / "corpus" / "nno_Latn"
    run(source, out, "--recipe", "megatron", "--tokenizer", hub_file(name), "--output-prefix", "nn")
    texts = [sample["text"] for sample in inspect(source, "--samples", 10**6)["samples"]]
    dataset = IndexedDataset(out / "nn_text_document")
    encoded = Tokenizer.from_file(str(hub_file(name))).encode_batch(texts, add_special_tokens=False)
    assert (dataset.code, list(dataset)) == (code, [found.ids for found in encoded])


def test_offsets_past_4_gib_are_read(tmp_path):
    prefix = tmp_path / "big"
    write_index(prefix, [2**30, 2**30 + 5, 2], [0, 1, 1, 2, 3])
    with open(f"{prefix}.bin", "wb") as file:
        file.seek(2**32 + 10)
        file.write(struct.pack("<2H", 12, 2))
    assert inspect(prefix, "--first", 3)["samples"] == [{"number": 3, "ids": [12, 2]}]
    assert inspect(prefix, "--first", 1, "--samples", 1)["samples"] == [{"number": 1, "ids": []}]


@pytest.mark.slow
def test_megatron_opens_a_pair_past_4_gib(tmp_path, out, gpt):
    """Each character becomes one id of four bytes."""
    from tokenizers import Tokenizer

    wide = Tokenizer.from_file(str(gpt.path))
    wide.add_tokens(
        [f"<{number}>" for number in range(66000)],
    )
    wide.save(str(tmp_path / "wide.json"))
    text = "Q Z " * 25_000
    for part in range(11):
        write_records(tmp_path / "in" / f"{part}.jsonl.zst", [*[text] * 1000, f"part {part}"])
    run(tmp_path / "in", out, "--recipe", "megatron", "--tokenizer", tmp_path / "wide.json", "--shard-size-mb", 0.01)
    dataset = megatron_reader(out / "corpus_text_document")
    assert dataset.index.sequence_pointers[-1] > 2**32
    assert [dataset[-2].tolist(), dataset[-1].tolist()] == [gpt(text), gpt("part 10")]
    shutil.rmtree(out)


def test_no_tokens_is_an_error_and_leaves_no_pair(tmp_path, out, gpt):
    source = write_records(tmp_path / "a.jsonl", ["", ""])
    assert "no tokens" in run(source, out, "--recipe", "megatron", "--tokenizer", gpt.path, status=1).stderr
    assert not list(out.glob("*corpus_text*"))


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
    assert "no end-of-document token" in packed(source, out, bert, status=2).stderr
    assert (
        'no "absent.redpajama_set_name"'
        in packed(source, out, gpt, "--skip-redpajama-github", "--meta-column", "absent", status=1).stderr
    )
    (out / "train_parquet_old.bin").write_text("mine")
    assert "train_parquet_old.bin" in packed(source, out, gpt, "--chunk-size", 100, status=2).stderr
    assert "tokenizer.json" in packed(source, tmp_path / "other", gpt, "--prefix", "tokenizer", status=2).stderr


@needs_data
def test_llama2c_gives_the_known_answers(out):
    run(
        DATA / "tinyshakespeare.txt",
        out,
        "--recipe",
        "llama2c",
        "--tokenizer",
        DATA / "llama2-tokenizer.model",
        "--shard-size-mb",
        0.3,
    )
    assert sha256(out / "tinyshakespeare.bin") == "4d5d27c212340c05f1821ad15db4662d8d5ba90808c3d95a4024acd111ceb938"
    assert sha256(out / "tokenizer.bin") == "50a52ef822ee9e83de5ce9d0be0a025a773d019437f58b5ff9dcafb063ece361"
    assert inspect(out / "tinyshakespeare.bin")["counts"] == {"documents": 40000, "tokens": 365631}
    for flags, tokens, count, order in [
        ([], 329067, 1284, [982, 723, 906, 829]),
        (["--validation"], 36564, 141, [129, 84, 139, 9]),
    ]:
        shown = inspect(out / "tinyshakespeare.bin", "--windows", 256, "--samples", 4, *flags)
        assert shown["counts"] == {"tokens": tokens, "windows": count}
        assert [sample["number"] for sample in shown["samples"]] == order


def flat_ids(model, texts):
    encoder = sentencepiece.SentencePieceProcessor(str(model))
    return [id for text in texts for id in [1, *encoder.encode(text.strip())]]


def test_llama2c_windows_come_in_pythons_order_across_epochs(tmp_path, out, llama):
    lines = [*prose(20), "", "  a <s> b\u00a0", "  "]
    (tmp_path / "tiny.v1.txt").write_text("\r\n".join(lines) + "\r")
    run(tmp_path / "tiny.v1.txt", out, "--recipe", "llama2c", "--tokenizer", llama, "--prefix", "tiny")
    ids = np.fromfile(out / "tiny.bin", np.uint16).tolist()
    assert ids == flat_ids(llama, lines)
    shown = inspect(
        out / "tiny.bin",
        "--windows",
        32,
        "--validation",
        "--worker",
        1,
        "--rank",
        2,
        "--batch-size",
        4,
        "--first",
        1,
        "--samples",
        5,
    )
    assert shown["counts"]["windows"] < 20
    expected = itertools.islice(windows(ids, 32, True, 42 + 1 + 1337 * 2), 4, 24)
    assert [(sample["ids"], sample["targets"]) for sample in shown["samples"]] == list(expected)
    assert "window" in corpusmill("inspect", out / "tiny.bin", "--windows", len(ids), status=None).stderr


def test_llama2c_trains_the_vocabulary_that_sentencepiece_does(corpus, out, tmp_path):
    run(
        corpus, out, "--recipe", "llama2c", "--vocab-size", 512, "--set", "llama2c.per_file=true", "--prefix", "stories"
    )
    (tmp_path / "text").write_text("".join(text + "\n" for text in CORPUS_TEXTS))
    sentencepiece.SentencePieceTrainer.train(
        input=tmp_path / "text",
        model_prefix=tmp_path / "peer",
        model_type="bpe",
        vocab_size=512,
        character_coverage=1.0,
        split_digits=True,
        allow_whitespace_only_pieces=True,
        byte_fallback=True,
        normalization_rule_name="identity",
        minloglevel=2,
    )
    peer = sentencepiece.SentencePieceProcessor(str(tmp_path / "peer.model"))
    names = {1: "\n<s>\n", 2: "\n</s>\n"}
    pieces = [(peer.get_score(id), names.get(id, peer.id_to_piece(id)).replace("▁", " ").encode()) for id in range(512)]
    assert read_llama_vocabulary(out / "tokenizer.bin") == read_llama_vocabulary(out / "tok512.bin") == pieces
    assert sentencepiece.SentencePieceProcessor(str(out / "tok512.model")).decode([0]) == r" \342\201\207 "
    for file, texts in enumerate(even_split(CORPUS_TEXTS, 4)):
        assert np.fromfile(out / "stories" / f"{file}.bin", np.uint16).tolist() == flat_ids(
            tmp_path / "peer.model", texts
        )
    assert inspect(out / "tokenizer.bin", "--first", 3)["samples"][0]["text"] == "<0x00>"
    corpusmill("verify", out)


@pytest.fixture(params=["jsonl", "megatron", "packed", "llama2c", "retro"])
def recipe(request, gpt, bert, llama):
    flags = {
        "jsonl": [],
        "megatron": ["--tokenizer", gpt.path],
        "packed": ["--tokenizer", gpt.path, "--chunk-size", 20490],
        "llama2c": ["--tokenizer", llama],
        "retro": ["--tokenizer", gpt.path, "--bert-tokenizer", bert.path, "--set", "retro.block_documents=300"],
    }
    return ["--recipe", request.param, *FOUR_TASKS, *flags[request.param]]


def test_every_recipe_repairs_damage_with_the_same_bytes_on_any_threads(corpus, out, recipe):
    run(corpus, out, *recipe, "--threads", 1)
    whole = output_digests(out)
    shutil.rmtree(out / ".corpusmill" / "parts")
    assert to_start(out) == {}
    damaged = max(name for name in whole if name.endswith((".bin", ".jsonl", "0.hdf5")))
    flip_a_bit(out / damaged)
    assert damaged in corpusmill("verify", out, status=1).stdout
    corpusmill("resubmit", out, "--threads", 3)
    corpusmill("verify", out)
    assert output_digests(out) == whole


def test_every_recipe_gives_the_same_bytes_on_slurm(corpus, out, recipe, cluster):
    run(corpus, out, *recipe, "--dedup")
    local = output_digests(out)
    shutil.rmtree(out)
    run(corpus, out, *recipe, "--dedup", "--wait", "--threads", 1, "--set", "site.max_array_size=2", backend="slurm")
    assert output_digests(out) == local


def test_a_damaged_part_is_never_merged(corpus, out, gpt):
    run(corpus, out, "--recipe", "megatron", "--tokenizer", gpt.path, "--until", "tokenize", *FOUR_TASKS)
    flip_a_bit(out / ".corpusmill" / "parts" / "tokens-00001.bin")
    assert "tokens-00001.bin" in corpusmill("resubmit", out, "--until", "merge", status=1).stderr
    assert to_start(out) == {"tokenize": 1, "merge": 1}


def test_another_recipe_or_prefix_does_not_delete_a_folders_outputs(corpus, out, gpt):
    run(corpus, out, "--recipe", "jsonl")
    assert "--force" in run(corpus, out, "--recipe", "jsonl", "--prefix", "b", status=2).stderr
    assert "--force" in run(corpus, out, "--recipe", "megatron", "--tokenizer", gpt.path, status=2).stderr
    assert len(exported(out)) == 1600
    corpusmill("resubmit", out, "--recipe", "megatron", "--tokenizer", gpt.path, "--force")
    assert sorted(output_digests(out)) == ["corpus_text_document.bin", "corpus_text_document.idx", "tokenizer.json"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--append-eod"], "--recipe megatron"),
        (["--recipe", "jsonl", "--time", "60"], "resources.tokenize.time"),
        (["--recipe", "jsonl", "--model", "tiny"], "no use for model.name"),
        (["--recipe", "jsonl", "--min-tokens", "5"], "--tokenizer"),
        (["--recipe", "jsonl", "--prefix", "../up"], "--prefix"),
        (["--recipe", "packed", "--percentage", "50"], "to 1"),
        (["--recipe", "llama2c", "--vocab-size", "70000"], "65536"),
        (["--recipe", "megatrom"], "Did you mean megatron?"),
    ],
)
def test_a_recipes_mistakes_are_explained_before_anything_is_written(corpus, out, flags, message):
    assert message in run(corpus, out, *flags, status=2).stderr
    assert not out.exists()


def test_no_mistake_costs_finished_outputs(tmp_path, out, gpt):
    source = write_records(tmp_path / "a.jsonl", [{"text": text, "title": "a"} for text in prose(20)])
    run(source, out, "--recipe", "jsonl", "--shards", 4)
    whole = output_digests(out)
    assert "is an output of the run" in run(out / "oscar-1.jsonl", out, "--recipe", "jsonl", "--force", status=2).stderr
    assert "typo" in corpusmill("resubmit", out, "--shards", 2, "--text-field", "typo", status=1).stderr
    assert output_digests(out) == whole
    run(source, tmp_path / "ids", "--recipe", "megatron", "--tokenizer", gpt.path)
    assert "delete" in corpusmill("resubmit", tmp_path / "ids", "--json-keys", "title", status=2).stderr


def test_half_of_an_old_series_of_shards_is_never_left(own_corpus, out):
    run(own_corpus, out, "--recipe", "jsonl", "--shards", 4)
    (own_corpus / "0.jsonl.zst").write_bytes((own_corpus / "0.jsonl.zst").read_bytes()[:-9])
    corpusmill("resubmit", out, "--shards", 2, status=1)
    assert not list(out.glob("oscar*"))


def test_lines_that_sentencepiece_skips_are_counted(tmp_path, out):
    source = write_records(tmp_path / "a.jsonl", [*prose(50), "long " * 1000])
    assert "without 1 line of over" in run(source, out, "--recipe", "llama2c", "--vocab-size", 350).stdout
