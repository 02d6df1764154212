"""What earlier versions stored still opens, verifies and resumes. See tests/compatibility/make.py."""

import json
import shutil
import tarfile

import pytest

from support import ROOT, corpusmill, inspect, metrics_of, output_digests, status_of, texts_in, to_start


@pytest.fixture(params=sorted((ROOT / "tests" / "compatibility").glob("*.tar.xz")), ids=lambda path: path.name)
def stored(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def test_there_is_an_archive_of_the_current_format(corpus, out):
    corpusmill("run", "--input", corpus, "--output", out, "--backend", "local", "--until", "shard")
    version = json.loads((out / ".corpusmill" / "settings.json").read_text())["format"]
    assert (ROOT / "tests" / "compatibility" / f"format-{version}.tar.xz").exists()


@pytest.mark.parametrize("recipe", ["bert", "jsonl", "packed", "llama2c", "retro"])
def test_a_finished_run_is_still_done_with_its_input_or_without(stored, recipe):
    out = stored / recipe
    assert status_of(out)["state"] == "done"
    assert "60 read" in corpusmill("verify", out).stdout
    assert to_start(out) == to_start(out, "--input", stored / "in" / "text.jsonl.gz") == {}
    corpusmill("report", out)


@pytest.mark.parametrize(("recipe", "stage"), [("jsonl", "shuffle"), ("packed", "tokenize"), ("llama2c", "tokenize")])
def test_a_later_stage_goes_on_from_stored_parts(stored, recipe, stage):
    whole = output_digests(stored / recipe)
    corpusmill("resubmit", stored / recipe, "--input", stored / "in" / "text.jsonl.gz", "--from", stage)
    assert output_digests(stored / recipe) == whole


def test_stored_tokens_still_decode(stored):
    shown = inspect(stored / "bert" / "tokenized_shards" / "validation.pt.gz")["samples"]
    assert [sample["text"].strip() for sample in shown] == texts_in(stored / "bert", "validation*")
    assert inspect(stored / "retro")["samples"][0]["text"].strip().startswith("0-0 ")


def test_training_resumes_from_a_stored_checkpoint(stored):
    out = stored / "bert"
    before = metrics_of(out)
    assert corpusmill("fill-mask", out, "a [MASK]").stdout
    shutil.rmtree(out / "model" / "checkpoints" / "step_000006")
    (out / ".corpusmill" / "records" / "train-bert" / "00000.json").unlink()
    corpusmill("resubmit", out)
    after = metrics_of(out)
    # The first steps' speeds are the stored ones, so they were not run again.
    assert after[:3] == before[:3]
    assert [line["loss"] for line in after] == pytest.approx([line["loss"] for line in before], rel=1e-3)
    corpusmill("verify", out)
