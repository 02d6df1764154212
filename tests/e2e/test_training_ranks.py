"""Training with several ranks, and what happens when they are stopped."""

import json
import os
import re
import signal
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

from cluster import MPI_ON_LOOPBACK
from support import (
    QUICK_MODEL,
    WHEEL_TRAINER,
    corpusmill,
    counts_of,
    log_of,
    metrics_of,
    stage_of,
    start,
    status_of,
    steps_done,
    wait_until,
)

FLAGS = [*QUICK_MODEL, "--threads", "1", "--set", "train.bucket_mb=0.002", "--set", "train.micro_batch=3"]
LONG = [
    *[*FLAGS, "--max-steps", "200", "--set", "train.checkpoint_every=50", "--set", "train.window_tokens=4096"],
    *["--set", "model.hidden_dropout_prob=0.1", "--set", "model.attention_probs_dropout_prob=0.1"],
]
ENDLESS = [*FLAGS, "--max-steps", "1000000", "--set", "train.checkpoint_every=1000000"]


@pytest.fixture(autouse=True)
def loopback(monkeypatch):
    for name, value in MPI_ON_LOOPBACK.items():
        monkeypatch.setenv(name, value)


@pytest.fixture(params=["mpi", "tcp"])
def either(request, data):
    """The same flags, with our trainer and with one that has no MPI."""
    return data if request.param == "mpi" else [*data, *WHEEL_TRAINER]


def weights_of(output):
    return output / "model" / "hf" / "model.safetensors"


def ranks_of(output):
    """The process ids of a run's trainers."""
    task, found = str(output / ".corpusmill/tasks/train-bert/00000.json").encode(), []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            words = path.read_bytes().split(b"\0")
        except OSError:
            continue
        if words[0].endswith(b"corpusmill-train-bert") and task in words:
            found.append(int(path.parent.name))
    return sorted(found)


def the_job(cluster):
    (job,) = cluster.jobs()
    return job["id"]


def assert_trained_alike(ours, theirs):
    torch.testing.assert_close(load_file(weights_of(ours)), load_file(weights_of(theirs)), atol=2e-5, rtol=0)
    for name in ("loss", "accuracy", "gradient_norm", "validation_loss"):
        first, second = ([line.get(name, 0) for line in metrics_of(output)] for output in (ours, theirs))
        assert first == pytest.approx(second, rel=1e-5)


def test_two_nodes_match_one_process(cluster, either, tmp_path, out):
    corpusmill(*either, *FLAGS, "--output", tmp_path / "one", "--backend", "local")
    corpusmill(*either, *FLAGS, "--output", out, "--nodes", "2", "--wait")
    assert [job["node"] for job in cluster.jobs("all")] == ["n[1-2]"]
    assert counts_of(out, "train-bert")["ranks"] == 2
    assert counts_of(out, "train-bert")["overlapped_buckets"] >= 6 * 4
    assert_trained_alike(out, tmp_path / "one")


def test_more_ranks_than_shards_or_examples_match_one_process(either, tmp_path):
    flags = [*either, *FLAGS, "--backend", "local", "--pattern", "{train_00003,validation}*", "--max-steps", "10"]
    flags += ["--set", "train.global_batch=5", "--set", "train.validation_sequences=2"]
    for ranks in (1, 3):
        corpusmill(*flags, "--output", tmp_path / str(ranks), "--set", f"train.ranks_per_node={ranks}")
    assert counts_of(tmp_path / "3", "train-bert")["ranks"] == 3
    assert_trained_alike(tmp_path / "3", tmp_path / "1")


def test_ctrl_c_saves_local_ranks_and_another_number_goes_on(either, out):
    process = start(*either, *ENDLESS, "--output", out, "--backend", "local", "--set", "train.ranks_per_node=2")
    wait_until(lambda: steps_done(out) > 3)
    os.killpg(process.pid, signal.SIGINT)
    process.communicate()
    assert not ranks_of(out)
    assert [path.name for path in out.glob("model/checkpoints/*")] == [f"step_{(saved := steps_done(out)):06}"]

    process = start("resubmit", out, "--set", "train.ranks_per_node=1")
    note = re.compile(r"step \d+/1000000, loss \d\.\d+, \d+ (min|h \d+ min|d \d+ h) left")
    wait_until(lambda: steps_done(out) > saved and note.search(corpusmill("status", out).stdout))
    corpusmill("cancel", out)
    process.communicate()
    assert f"step_{saved:06}" in log_of(out)


@pytest.mark.parametrize("victim", ["rank", "scheduler"])
def test_no_local_rank_outlives_a_kill(either, out, victim):
    process = start(*either, *ENDLESS, "--output", out, "--backend", "local", "--set", "train.ranks_per_node=2")
    try:
        wait_until(lambda: steps_done(out) > 3)
        os.kill(ranks_of(out)[-1] if victim == "rank" else process.pid, signal.SIGKILL)
        wait_until(lambda: not ranks_of(out), 30)
    finally:
        for rank in ranks_of(out):
            os.kill(rank, signal.SIGKILL)
    assert ("it was killed" in process.communicate()[1]) == (victim == "rank")
    assert process.returncode != 0


def test_a_warning_and_a_dead_rank_leave_the_same_weights(cluster, either, tmp_path, out):
    corpusmill(*either, *LONG, "--output", tmp_path / "calm", "--nodes", "2", "--wait")
    corpusmill(*either, *LONG, "--output", out, "--nodes", "2")
    job = the_job(cluster)
    wait_until(lambda: steps_done(out) > 3)
    cluster.call("scancel", "--signal=USR1", job)
    wait_until(lambda: cluster.jobs("PENDING"))
    assert status_of(out)["state"] == "pending"
    assert (out / "model" / "checkpoints" / f"step_{(saved := steps_done(out)):06}").is_dir()

    wait_until(lambda: steps_done(out) > saved + 3)
    assert the_job(cluster) == job
    os.kill(ranks_of(out)[-1], signal.SIGKILL)
    cluster.drain(30)
    assert "ranks died" in stage_of(out, "train-bert")["failures"][0]["message"]
    corpusmill("resubmit", out, "--wait")
    assert log_of(out).count("resuming from") == 2
    assert weights_of(out).read_bytes() == weights_of(tmp_path / "calm").read_bytes()


@pytest.mark.parametrize("mode", ["CANCEL", pytest.param("REQUEUE", marks=pytest.mark.slow)])
def test_a_preempted_job_saves_and_comes_back_but_a_cancelled_one_does_not(start_cluster, data, out, mode):
    cluster = start_cluster(
        "PreemptType=preempt/partition_prio",
        "PreemptMode=CANCEL",
        f"PartitionName=low Nodes=ALL PreemptMode={mode} GraceTime={60 if mode == 'CANCEL' else 0}",
        "PartitionName=high Nodes=ALL PriorityTier=2",
    )
    corpusmill(*data, *ENDLESS, "--output", out, "--nodes", "2", "--partition", "low")
    wait_until(lambda: steps_done(out) > 3)
    cluster.call("sbatch", "--wait", "-p", "high", "-N2", "--exclusive", "-o", "/dev/null", "--wrap", "true")
    saved = steps_done(out)
    wait_until(lambda: f"step_{saved:06}" in log_of(out) and steps_done(out) > saved)
    corpusmill("cancel", out)
    cluster.drain(30)
    assert (out / "model" / "checkpoints" / f"step_{steps_done(out):06}").is_dir()
    assert stage_of(out, "train-bert")["failures"][0]["cause"] == "cancelled"


@pytest.mark.slow
def test_a_job_outlives_its_real_time_limit(cluster, data, out):
    corpusmill(*data, *ENDLESS, "--output", out, "--nodes", "2", "--time", "2")
    job = the_job(cluster)
    wait_until(lambda: "resuming from" in log_of(out), 200)
    assert the_job(cluster) == job
    assert "TIME LIMIT" not in corpusmill("logs", out).stdout


def test_a_job_that_gets_no_step_done_fails_instead_of_requeueing_for_ever(cluster, data, out):
    corpusmill(*data, *ENDLESS, "--output", out, "--set", "train.global_batch=200000")
    wait_until(lambda: "training on" in log_of(out))
    cluster.call("scancel", "--signal=USR2", the_job(cluster))
    cluster.drain(30)
    assert stage_of(out, "train-bert")["failures"][0]["cause"] == "timeout"


def test_where_requeueing_is_forbidden_a_retry_goes_on(cluster, data, out):
    corpusmill(*data, *ENDLESS, "--output", out, "--retries", "1", "--set", "site.sbatch_options=--no-requeue")
    wait_until(lambda: steps_done(out) > 3)
    cluster.call("scancel", "--signal=USR1", cluster.jobs("RUNNING")[0]["id"])
    wait_until(lambda: "resuming from" in log_of(out))
    assert len(list(out.glob(".corpusmill/scripts/*train-bert*"))) == 2


def test_ranks_that_cannot_find_each_other_do_not_train_alone(cluster, data, out):
    result = corpusmill(*data, *FLAGS, "--output", out, "--nodes", "2", "--set", "train.mpi=none", "--wait", status=1)
    assert "Set train.mpi" in result.stdout
    assert not (out / "model").exists()


def test_one_ranks_error_is_the_jobs(cluster, either, out, tmp_path):
    # With two shards and two ranks, only one rank opens each.
    (shards := tmp_path / "shards").mkdir()
    for name in ("train_00000.pt.gz", "train_00001.pt.gz", "validation.pt.gz"):
        (shards / name).write_bytes((either[2] / name).read_bytes()[: 500 if "00001" in name else None])
    result = corpusmill("run", "--input", shards, *either[3:], *FLAGS, "--output", out, "--nodes=2", "--wait", status=1)
    assert "train_00001.pt.gz" in result.stdout
    assert stage_of(out, "train-bert")["failures"][0]["cause"] == "bad input"


def test_the_lumi_profile_asks_for_a_rank_for_each_gpu_and_a_warning(data, out):
    flags = [*data, "--output", out, "--backend", "slurm", "--site", "lumi", "--dry-run", "--format", "json"]
    (job,) = json.loads(corpusmill(*flags).stdout)["jobs"]
    assert {"--nodes=16", "--ntasks-per-node=8", "--gpus-per-node=8", "--signal=USR1@300"} < set(job["sbatch"])
    (job,) = json.loads(corpusmill(*flags, "--time", "4", "--set", "train.warning_signal=USR2").stdout)["jobs"]
    assert "--signal=USR2@120" in job["sbatch"]
