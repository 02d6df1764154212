"""What holds for every recipe."""

import shutil

import pytest

from support import FOUR_TASKS, corpusmill, exported, flip_a_bit, output_digests, prose, run, to_start, write_records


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
