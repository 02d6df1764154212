"""A GPU's way through the trainer, with the CPU standing in for it and the kernels emulated."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from cluster import MPI_ON_LOOPBACK
from support import QUICK_MODEL, ROOT, corpusmill, log_of, metrics_of, stage_of, start, steps_done, wait_until

PROBE = ROOT / "build" / "tests" / "gpu-probe"
SMALL = [*QUICK_MODEL, "--backend", "local", "--threads", "1", "--set", "train.validation_sequences=8"]
ON_GPU = [*SMALL, "--gpus", "1"]
WITH_DROPOUT = ["--set", "model.hidden_dropout_prob=0.1", "--set", "model.attention_probs_dropout_prob=0.1"]
FAULTY = {"LD_PRELOAD": str(ROOT / "build" / "tests" / "libfaulty_exp.so")}


@pytest.fixture(autouse=True)
def rehearsed(monkeypatch):
    for name, value in {**MPI_ON_LOOPBACK, "CORPUSMILL_REHEARSE_GPUS": "2"}.items():
        monkeypatch.setenv(name, value)


def probe(**question):
    output = subprocess.run([PROBE, json.dumps(question)], capture_output=True, text=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def series(output, name="loss"):
    return [line[name] for line in metrics_of(output) if name in line]


def weights_of(output):
    return (output / "model" / "hf" / "model.safetensors").read_bytes()


@pytest.mark.parametrize("warp", [32, 64])
def test_each_kernel_matches_pytorch(warp):
    answers = probe(do="check", warp=warp)
    assert len(answers) >= 12
    assert {answer["check"]: answer["problem"] for answer in answers if answer["problem"]} == {}


def test_bytes_are_counted_alike_without_data_and_no_table_of_scores_is_float32():
    sizes = {"vocab_size": 70, "num_hidden_layers": 2, "hidden_size": 16, "num_attention_heads": 2}
    sizes |= {"intermediate_size": 24, "position_bucket_size": 32, "max_position_embeddings": 512}
    config = sizes | {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0, "layer_norm_eps": 1e-5}
    question = {"do": "count", "kernels": "fused", "config": config, "sequences": 3, "length": 128}
    ((empty,), (real,)) = probe(**question), probe(**question, with_data=True)
    # Only there do the batch's numbers have to be copied.
    assert {name: each for name, each in empty.items() if not name.startswith("aten::to [") or name in real} == real
    assert real["aten::mm [384, 16] [16, 128]"]["bytes"] == 2 * 2 * (384 * 16 + 16 * 128 + 384 * 128)
    assert real["gate [384, 128] [384, 64]"]["bytes"] == 2 * 384 * (2 * 128 + 2 * 64 + 4 * 2)
    assert max(each.get("largest_float32", 0) for each in real.values()) < 3 * 2 * 128 * 128 / 4
    assert not [name for name in real if "item" in name or "_local_scalar" in name]


def test_both_paths_and_two_ranks_train_as_a_cpu_does(data, tmp_path):
    ways = {"cpu": ["--set", "train.device=cpu"], "fused": ["--gpus", 1], "ranks": ["--gpus", 2]}
    ways["plain"] = ["--gpus", 1, "--set", "train.kernels=plain"]
    for name, flags in ways.items():
        corpusmill(*data, *SMALL, *flags, "--set", "train.bucket_mb=0.002", "--output", tmp_path / name)
        for key, share in (("loss", 0.002), ("validation_loss", 0.002), ("gradient_norm", 0.05), ("step", 0)):
            assert series(tmp_path / name, key) == pytest.approx(series(tmp_path / "cpu", key), rel=share), (name, key)
    assert "1 rank, fused kernels and micro-batches of 16" in log_of(tmp_path / "fused")
    assert "2 ranks, fused kernels and micro-batches of 8" in log_of(tmp_path / "ranks")
    assert "emulated GPU with 1 rank, plain kernels" in log_of(tmp_path / "plain")
    assert stage_of(tmp_path / "ranks", "train-bert")["counts"]["overlapped_buckets"] >= 6 * 4


def test_a_stop_with_a_step_still_unread_loses_nothing(data, out, tmp_path):
    flags = [*data, *ON_GPU, *WITH_DROPOUT, "--max-steps", "30", "--set", "train.checkpoint_every=30"]
    corpusmill(*flags, "--output", tmp_path / "calm")
    process = start(*flags, "--output", out)
    wait_until(lambda: steps_done(out) >= 3)
    os.killpg(process.pid, signal.SIGINT)
    process.communicate()
    assert [path.name for path in out.glob("model/checkpoints/*")] == [f"step_{steps_done(out):06}"]
    assert steps_done(out) < 30
    corpusmill("resubmit", out)
    assert series(out) == series(tmp_path / "calm")
    assert weights_of(out) == weights_of(tmp_path / "calm")


def test_a_divergence_that_is_read_late_is_never_saved(data, out):
    flags = ["--set", "train.warmup_fraction=0.4", "--set", "train.checkpoint_every=4"]
    corpusmill(*data, *ON_GPU, *flags, "--set", "train.learning_rate=1e30", "--output", out, status=1)
    (failure,) = stage_of(out, "train-bert")["failures"]
    assert (failure["cause"], "at step 3;" in failure["message"]) == ("diverged", True)
    assert not list(out.glob("model/checkpoints/*"))


def test_a_checkpoint_of_a_cpu_goes_on_with_the_fused_path(data, out):
    corpusmill(*data, *SMALL, "--set", "train.device=cpu", "--output", out)
    before = series(out)
    shutil.rmtree(out / "model" / "checkpoints" / "step_000006")
    corpusmill("resubmit", out, "--set", "train.device=gpu")
    assert "emulated GPU" in log_of(out).partition("resuming from")[2]
    assert series(out) == pytest.approx(before, rel=0.002)
    assert series(out)[3:] != before[3:]


@pytest.mark.parametrize(
    ("flags", "variables", "reason"),
    [([], FAULTY, "is off by"), (["--set", "model.hidden_size=12"], {}, "a head size that is a multiple of 8")],
)
def test_kernels_that_fail_their_trial_are_not_used(data, tmp_path, flags, variables, reason):
    command, environment = [*data, *SMALL, "--gpus", 2, *flags, "--output"], os.environ | variables
    warned = corpusmill(*command, tmp_path / "auto", env=environment).stderr
    assert reason in warned
    assert warned.count("Training takes the plain path") == 1
    corpusmill(*command, tmp_path / "plain", "--set", "train.kernels=plain", env=environment)
    assert weights_of(tmp_path / "auto") == weights_of(tmp_path / "plain")

    refused = corpusmill(*command, tmp_path / "fused", "--set", "train.kernels=fused", env=environment, status=1).stderr
    assert reason in refused
    assert steps_done(tmp_path / "fused") == 0


def test_one_ranks_crashed_trial_moves_all_ranks_to_the_plain_path(data, out):
    def descendants(process):
        children = subprocess.run(["pgrep", "-P", str(process)], capture_output=True).stdout.split()
        return [each for child in map(int, children) for each in (child, *descendants(child))]

    def kill_a_trial():
        for child in descendants(process.pid):
            # A process may end while we look.
            with contextlib.suppress(OSError):
                if b"--try-kernels" in Path(f"/proc/{child}/cmdline").read_bytes():
                    os.kill(child, signal.SIGSEGV)
                    return True
        return False

    process = start(*data, *SMALL, "--gpus", 2, "--output", out)
    wait_until(kill_a_trial)
    process.communicate()
    assert process.returncode == 0
    assert "their trial died of signal 11" in log_of(out)
    assert "2 ranks, plain kernels" in log_of(out)


def test_two_ranks_on_one_gpu_are_an_error(data, out):
    assert (
        "ranks 0 and 2 would share one GPU" in corpusmill(*data, *SMALL, "--gpus", 3, "--output", out, status=1).stderr
    )


def test_ranks_of_a_job_that_each_see_the_same_one_gpu_are_an_error(cluster, data, out, monkeypatch):
    monkeypatch.setenv("CORPUSMILL_REHEARSE_GPUS", "1")
    flags = [*QUICK_MODEL, "--threads", 1, "--set", "train.device=gpu", "--set", "train.ranks_per_node=2", "--wait"]
    assert "ranks 0 and 1 would share one GPU" in corpusmill(*data, *flags, "--output", out, status=1).stdout
