import gzip
import json
import math
import os
import re
import signal
import subprocess

import pytest
import torch
from safetensors.torch import load_file, save_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from reference import ltg_bert
from support import (
    DATA,
    QUICK_MODEL,
    ROOT,
    SMALL_TASKS,
    corpusmill,
    flip_a_bit,
    load_tokens,
    metrics_of,
    needs_data,
    run,
    stage_of,
    start,
    status_of,
    steps_done,
    to_start,
    wait_until,
)

PROBE = ROOT / "build" / "tests" / "bert-probe"
LONGER = [*SMALL_TASKS, *QUICK_MODEL, "--max-steps", "150", "--threads", "1", "--set", "train.checkpoint_every=20"]
WITH_DROPOUT = ["--set", "model.hidden_dropout_prob=0.1", "--set", "model.attention_probs_dropout_prob=0.1"]


def assert_close(ours, theirs, tolerance):
    assert ours.keys() == theirs.keys()
    for name, tensor in theirs.items():
        torch.testing.assert_close(
            ours[name],
            tensor.detach().to(ours[name].dtype),
            atol=tolerance,
            rtol=0,
            msg=lambda text, name=name: f"{name}: {text}",
        )


def final_weights(output):
    return sorted(output.glob("model/checkpoints/step_*"))[-1] / "model.safetensors"


def assert_tensorboard_shows_the_metrics(output):
    events = EventAccumulator(str(output / "model" / "tensorboard")).Reload()
    for name in ("loss", "accuracy", "learning_rate", "gradient_norm", "tokens_per_second", "validation_loss"):
        shown = events.Scalars("validation/loss" if name == "validation_loss" else f"train/{name}")
        logged = [line for line in metrics_of(output) if name in line]
        assert [event.step for event in shown] == [line["step"] for line in logged]
        assert [event.value for event in shown] == pytest.approx([line[name] for line in logged], rel=1e-6)


@needs_data
@pytest.mark.parametrize("operations", ["fused", "plain"])
def test_logits_gradients_and_updates_match_the_original(tmp_path, operations):
    golden = DATA / "ltg-bert-golden"
    subprocess.run([PROBE, golden, tmp_path, operations], check=True)
    ours, theirs = load_file(tmp_path / "expected.safetensors"), load_file(golden / "expected.safetensors")
    theirs["logits"] = theirs["logits"][load_file(golden / "batch.safetensors")["attention_mask"] == 1]
    assert_close(ours, {name: theirs[name] for name in ours}, 1e-5)
    for name, tolerance in (("gradients", 1e-6), ("weights_step1", 1e-4), ("weights_step3", 1e-4)):
        assert_close(load_file(tmp_path / f"{name}.safetensors"), load_file(golden / f"{name}.safetensors"), tolerance)


@pytest.fixture(scope="module")
def trained(corpus, tmp_path_factory):
    run(corpus, output := tmp_path_factory.mktemp("trained"), *QUICK_MODEL)
    return output


def write_probe_input(out, tmp_path, length, **changes):
    config = json.loads(final_weights(out).with_name("state.json").read_text())["config"] | changes
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "weights.safetensors").symlink_to(final_weights(out))
    torch.manual_seed(0)
    ids = torch.randint(config["vocab_size"], (2, length))
    real = (torch.arange(length) < torch.tensor([[length], [33]])).long()
    labels = torch.where((torch.rand(2, length) < 0.3) & (real == 1), ids.roll(1), -100)
    save_file({"input_ids": ids, "attention_mask": real, "labels": labels}, tmp_path / "batch.safetensors")
    return config, ids, real, labels


@pytest.mark.parametrize("operations", ["fused", "plain"])
def test_a_checkpoint_computes_what_the_formulas_say(trained, tmp_path, operations):
    # Longer than one block of the fused attention.
    config, ids, real, labels = write_probe_input(trained, tmp_path, 141)
    subprocess.run([PROBE, tmp_path, tmp_path, operations], check=True)

    weights = {name: tensor.double().requires_grad_() for name, tensor in load_file(final_weights(trained)).items()}
    optimizer = ltg_bert.Lamb(weights)
    for step in range(3):
        logits = ltg_bert.logits(weights, config, ids, real)
        torch.nn.functional.cross_entropy(logits.flatten(0, 1), labels.flatten()).backward()
        if step == 0:
            ours = load_file(tmp_path / "expected.safetensors")["logits"]
            assert_close({"logits": ours}, {"logits": logits[real == 1]}, 1e-5)
            gradients = {name: weight.grad for name, weight in weights.items()}
            assert_close(load_file(tmp_path / "gradients.safetensors"), gradients, 1e-6)
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.5)
        optimizer.update(0.01)
    assert_close(load_file(tmp_path / "weights_step3.safetensors"), weights, 2e-4)

    initial = load_file(tmp_path / "initial.safetensors")
    embedding, deviation = initial["embedding.word_embedding.weight"], math.sqrt(2 / (5 * 16))
    assert embedding.abs().max() <= 2 * deviation
    assert embedding.std() == pytest.approx(0.8796 * deviation, rel=0.02)
    assert initial["transformer.layers.1.mlp.mlp.1.weight"].abs().max() == pytest.approx(deviation, rel=0.05)


@pytest.mark.parametrize("kind", ["hidden_dropout_prob", "attention_probs_dropout_prob"])
def test_our_dropout_acts_like_libtorchs_and_has_true_gradients(trained, tmp_path, kind):
    write_probe_input(trained, tmp_path, 141, **{kind: 0.4})
    losses = []
    for operations in ("fused", "plain"):
        subprocess.run([PROBE, tmp_path, tmp_path, operations], check=True)
        results = load_file(tmp_path / "dropout.safetensors")
        measured, claimed = results["slopes"].tolist()
        assert measured == pytest.approx(claimed, rel=0.005)
        losses.append(results["losses"])
    ours, theirs = losses
    assert float(ours.std() / theirs.std()) == pytest.approx(1, abs=0.25)
    assert abs(ours.mean() - theirs.mean()) < 0.4 * theirs.std()


@pytest.mark.parametrize(
    ("name", "count"), [("xs", 11_696_000), ("small", 34_049_792), ("base", 124_984_832), ("large", 336_791_552)]
)
def test_the_named_sizes_are_the_originals(name, count):
    text = (ROOT / "configs" / "models" / f"{name}.json").read_text()
    model = json.loads(text[text.index("\n{") :])["model"]
    width, inner = model["hidden_size"], model["intermediate_size"]
    layer = 4 * width * width + 6 * width + 3 * width * inner
    assert model["num_hidden_layers"] * layer + (32768 + 63 + 3 + width) * width + 32768 == count


def test_training_learns_and_follows_its_schedules(corpus, out):
    run(corpus, out, *LONGER)
    metrics = metrics_of(out)
    assert [line["step"] for line in metrics] == list(range(1, 151))
    validation = [line["validation_loss"] for line in metrics if "validation_loss" in line]
    assert validation[-1] < validation[0] - 1
    assert [metrics[step]["sequence_length"] for step in (104, 105, 134, 135)] == [16, 32, 32, 64]
    assert [path.name for path in sorted(out.glob("model/checkpoints/*"))] == ["step_000140", "step_000150"]
    assert_tensorboard_shows_the_metrics(out)


def test_the_result_does_not_depend_on_the_micro_batch(corpus, tmp_path):
    for size in (16, 3):
        run(corpus, tmp_path / str(size), *QUICK_MODEL, "--set", f"train.micro_batch={size}")
    assert_close(load_file(final_weights(tmp_path / "3")), load_file(final_weights(tmp_path / "16")), 1e-4)


def test_the_plain_kernels_train_as_ours_do_and_a_change_of_them_restarts_nothing(corpus, out, trained):
    run(corpus, out, *QUICK_MODEL, "--set", "train.kernels=plain")
    assert "plain kernels" in (out / "logs" / "train-bert-00000.log").read_text()
    assert_close(load_file(final_weights(out)), load_file(final_weights(trained)), 1e-4)
    assert to_start(out, "--set", "train.kernels=fused") == {}


def test_ctrl_c_a_kill_and_a_damaged_checkpoint_leave_the_same_weights(corpus, out, tmp_path):
    run(corpus, tmp_path / "calm", *LONGER, *WITH_DROPOUT)
    process = start("run", "--input", corpus, "--output", out, "--backend", "local", *LONGER, *WITH_DROPOUT)
    wait_until(lambda: steps_done(out) >= 5)
    os.killpg(process.pid, signal.SIGINT)
    assert "resubmit" in process.communicate()[1]
    assert process.returncode == 1
    assert status_of(out)["state"] == "incomplete"
    assert final_weights(out).parent.name == f"step_{metrics_of(out)[-1]['step']:06}"

    process = start("resubmit", out)
    wait_until(lambda: steps_done(out) >= 45)
    (worker,) = subprocess.check_output(["pgrep", "-P", str(process.pid)]).split()
    os.kill(int(worker), signal.SIGKILL)
    assert "killed" in process.communicate()[1]
    flip_a_bit(final_weights(out))
    corpusmill("resubmit", out)
    assert "is damaged; going back" in (out / "logs" / "train-bert-00000.log").read_text()
    assert final_weights(out).read_bytes() == final_weights(tmp_path / "calm").read_bytes()
    assert [line["loss"] for line in metrics_of(out)] == [line["loss"] for line in metrics_of(tmp_path / "calm")]
    assert_tensorboard_shows_the_metrics(out)


def test_a_loss_that_is_not_finite_stops_the_run(corpus, out):
    # The first update has a rate of 0, so its checkpoint is good.
    flags = ["--set", "train.warmup_fraction=0.4", "--set", "train.checkpoint_every=1"]
    run(corpus, out, *QUICK_MODEL, *flags, "--set", "train.learning_rate=1e30", status=1)
    assert stage_of(out, "train-bert")["failures"][0]["cause"] == "diverged"
    assert all(tensor.isfinite().all() for tensor in load_file(final_weights(out)).values())
    assert not (out / "model" / "hf").exists()


def test_it_trains_alike_on_shards_that_pytorch_wrote(corpus, out, tmp_path):
    run(corpus, ours := tmp_path / "ours", *QUICK_MODEL, *SMALL_TASKS)
    (shards := tmp_path / "shards").mkdir()
    for path in (ours / "tokenized_shards").iterdir():
        with gzip.open(shards / path.name, "wb") as file:
            torch.save([ids.clone() for ids in load_tokens(path)], file)
    assert "--tokenizer must name" in run(shards, out, *QUICK_MODEL, status=2).stderr
    flags = [*QUICK_MODEL, "--tokenizer", ours / "tokenizer.json"]
    assert "has 16 and 0" in run(shards, out, *flags, "--pattern", "train_*", status=2).stderr
    run(shards, out, *flags)
    assert final_weights(out).read_bytes() == final_weights(ours).read_bytes()

    (shards / "notes.txt").write_text("text")
    assert "notes.txt is among token shards" in run(shards, tmp_path / "mixed", *flags, status=2).stderr
    (shards / "notes.txt").unlink()
    with gzip.open(shards / "validation.pt.gz", "wb") as file:
        torch.save([torch.tensor([32000], dtype=torch.int16)], file)
    assert "validation.pt.gz: it holds an id outside" in run(shards, tmp_path / "foreign", *flags, status=1).stderr


def test_the_gpu_environment_has_all_that_the_usual_one_has():
    usual, gpu = (
        set(re.findall(r"^  - ([\w-]+)", (ROOT / name).read_text(), re.MULTILINE))
        for name in ("environment.yml", "environment-gpu.yml")
    )
    assert usual < gpu


def test_a_large_model_on_cpus_warns_with_the_flags_for_a_smaller_run(corpus, out):
    assert "--model tiny --max-steps 200" in run(corpus, out, "--dry-run").stderr
    assert "on 1 CPU would" in run(corpus, out, "--dry-run", "--threads", 1, "--nodes", 3).stderr
    assert "on 12 CPUs would" in run(corpus, out, "--dry-run", "--nodes", 3, backend="slurm").stderr
    for flags in (["--model", "tiny"], ["--gpus", "1"], ["--until", "tokenize"]):
        assert "would take" not in run(corpus, out, "--dry-run", *flags).stderr


def test_a_missing_gpu_is_an_error_not_a_slow_run(corpus, out, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert "a GPU was asked for" in run(corpus, out, *QUICK_MODEL, "--gpus", "1", status=1).stderr
