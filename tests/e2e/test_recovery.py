"""Repeating and repairing runs, on the local backend."""

import contextlib
import json
import os
import random
import shlex
import shutil
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest

from support import (
    BIN,
    DATA_ONLY,
    QUICK_MODEL,
    corpusmill,
    data_digests,
    flip_a_bit,
    prose,
    run,
    stage_of,
    start,
    status_of,
    to_start,
    wait_until,
    write_records,
    write_times,
)


@pytest.fixture
def done(own_corpus, out):
    run(own_corpus, out, *DATA_ONLY)
    return out


def test_a_second_run_does_only_what_is_missing(own_corpus, done, undisturbed):
    before = write_times(done)
    assert "nothing to do" in run(own_corpus, done, *DATA_ONLY).stderr
    (done / "tokenized_shards" / "train_00005.pt.gz").unlink()
    assert status_of(done)["state"] == "incomplete"
    assert "tokenize 1: tokenized_shards/train_00005.pt.gz is missing" in run(own_corpus, done, *DATA_ONLY).stderr
    rewritten = sorted(name for name, time in write_times(done).items() if time != before[name])
    assert rewritten == [f"tokenized_shards/train_0000{shard}.pt.gz" for shard in range(4, 8)]
    assert data_digests(done) == undisturbed


def test_going_stage_by_stage_gives_the_same_bytes(corpus, out, undisturbed):
    for stage in ("shard", "train-tokenizer", "tokenize"):
        run(corpus, out, *DATA_ONLY, "--until", stage)
        corpusmill("verify", out)
    assert data_digests(out) == undisturbed


def test_the_input_and_other_files_in_the_output_folder_are_safe(own_corpus, undisturbed):
    others = [
        own_corpus / name for name in ("notes.doc", "text_shards/train_99999.jsonl.gz", "model/mine", "logs/a.txt")
    ]
    for path in others:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    before = {path: path.read_bytes() for path in own_corpus.rglob("*") if path.is_file()}
    run(own_corpus, own_corpus, *DATA_ONLY, "--shard-size-mb", "0.005")
    run(own_corpus, own_corpus, *DATA_ONLY)
    assert {path: path.read_bytes() for path in before} == before
    others[1].unlink()
    assert data_digests(own_corpus) == undisturbed


def test_another_tools_output_is_not_replaced(corpus, out):
    out.mkdir()
    (out / "tokenizer.json").write_text("theirs")
    assert "did not write it" in run(corpus, out, *DATA_ONLY, "--force", status=2).stderr
    assert [path.read_text() for path in out.iterdir()] == ["theirs"]


@pytest.mark.parametrize(
    ("flags", "stages"),
    [
        (["--set", "resources.shard.cpus=2", "--set", "site.max_array_size=2", "--threads", "1"], []),
        (["--set", "train.learning_rate=1"], []),
        (["--set", "tokenizer.special_tokens_as_text=false"], ["tokenize"]),
        (["--set", "tokenizer.vocabulary_size=500"], ["train-tokenizer", "tokenize"]),
        (["--seed", "1"], ["shard", "train-tokenizer", "tokenize"]),
        (["--from", "train-tokenizer"], ["train-tokenizer", "tokenize"]),
    ],
)
def test_a_change_redoes_exactly_the_stages_that_it_affects(done, flags, stages):
    assert list(to_start(done, *flags)) == stages
    before = write_times(done)
    corpusmill("resubmit", done, *flags)
    makers = {"text_shards/train_00000.jsonl.gz": "shard", "tokenizer.json": "train-tokenizer"}
    makers["tokenized_shards/train_00000.pt.gz"] = "tokenize"
    assert [stage for name, stage in makers.items() if write_times(done)[name] != before[name]] == stages
    assert to_start(done) == {}


def test_a_touched_input_redoes_its_task_and_nothing_whose_data_stays_the_same(own_corpus, done):
    os.utime(own_corpus / "2.jsonl.zst")
    before = write_times(done)
    assert "shard 2: its input files changed" in corpusmill("resubmit", done).stderr
    assert sum(time != before[name] for name, time in write_times(done).items()) == 4


def test_replacing_checkpoints_needs_force(own_corpus, out):
    run(own_corpus, out, *QUICK_MODEL)
    (mine := out / "model" / "checkpoints" / "step_000006" / "mine").touch()
    for flags in (["--max-steps", "4"], ["--from", "train-bert"], ["--seed", "1"]):
        assert "--force" in corpusmill("resubmit", out, *flags, status=2).stderr
    corpusmill("verify", out)
    corpusmill("resubmit", out, "--max-steps", "4", "--force")
    assert sorted(path.parent.name for path in out.glob("model/checkpoints/*/state.json")) == [
        "step_000003",
        "step_000004",
    ]
    assert mine.exists()
    assert "--force" in corpusmill("resubmit", out, "--max-steps", "6", status=2).stderr


def test_a_checkpoint_keeps_its_tokenizer_when_the_runs_is_replaced(corpus, out):
    run(corpus, out, *QUICK_MODEL)
    trained_with = (out / "tokenizer.json").read_bytes()
    corpusmill("resubmit", out, "--until", "tokenize", "--set", "tokenizer.vocabulary_size=500")
    assert (out / "tokenizer.json").read_bytes() != trained_with
    assert (out / "model" / "checkpoints" / "step_000006" / "tokenizer.json").read_bytes() == trained_with


def test_another_model_does_not_inherit_the_old_ones_settings(corpus, out):
    run(corpus, out, "--until", "shard", "--model", "tiny", "--set", "train.weight_decay=0.5")
    corpusmill("resubmit", out, "--model", "base")
    settings = json.loads(corpusmill("settings", out, "--format", "json").stdout)
    assert (settings["train.max_steps"], settings["train.weight_decay"]) == (31250, 0.5)


def test_verify_does_not_ask_for_text_shards_that_cannot_be_rebuilt(own_corpus, done):
    shutil.rmtree(own_corpus)
    (done / "text_shards" / "train_00003.jsonl.gz").unlink()
    corpusmill("verify", done)
    assert to_start(done, "--until", "train-bert") == {"train-bert": 1}


def test_lost_input_is_named_and_a_languages_folder_is_not_swapped_for_its_neighbours(corpus, tmp_path, out):
    for language in ("aa", "bb", "cc"):
        shutil.copytree(corpus, tmp_path / "in" / language)
    run(tmp_path / "in", out, "--language", "aa", "--until", "shard")
    (tmp_path / "in" / "aa" / "1.jsonl.zst").unlink()
    assert "lost 1 file" in corpusmill("resubmit", out, "--dry-run").stderr
    shutil.rmtree(tmp_path / "in" / "aa")
    assert "nothing to do" in run(tmp_path / "in", out, "--language", "aa", "--until", "shard").stderr
    assert "has no folder aa" in run(tmp_path / "in", tmp_path / "new", "--language", "aa", "--dry-run").stderr
    run(tmp_path / "in", tmp_path / "new", "--language", "bb,cc", "--until", "shardd", status=2)
    assert not (tmp_path / "new").exists()


def test_a_name_is_ours_only_once_its_stage_has_started(tmp_path, out):
    source = write_records(tmp_path / "a.jsonl", ["one"])
    run(source, out, "--until", "tokenize", status=1)
    (out / "tokenizer.json").write_text("mine")
    assert "did not write it" in run(write_records(source, prose(99)), out, "--until", "tokenize", status=2).stderr


def test_repairing_data_leaves_the_trained_model_alone(own_corpus, out):
    run(own_corpus, out, *QUICK_MODEL)
    (out / "tokenized_shards" / "validation.pt.gz").unlink()
    (out / "tokenizer.json").write_text("{}")
    assert to_start(out) == {"train-tokenizer": 1, "tokenize": 1}
    corpusmill("resubmit", out)
    assert status_of(out)["state"] == "done"


def test_deleted_intermediates_and_input_are_missed_only_when_needed(own_corpus, done, tmp_path):
    shutil.rmtree(done / "text_shards")
    own_corpus.rename(tmp_path / "away")
    moved = done.rename(tmp_path / "moved")
    assert to_start(moved) == {}
    corpusmill("verify", moved)
    (moved / "tokenized_shards" / "train_00005.pt.gz").unlink()
    assert "does not exist" in corpusmill("resubmit", moved, status=2).stderr
    (tmp_path / "away").rename(own_corpus)
    assert to_start(moved) == {"shard": 1, "tokenize": 1}


@pytest.mark.parametrize(
    "name", ["text_shards/train_00009.jsonl.gz", "tokenizer.json", "tokenized_shards/validation.pt.gz"]
)
@pytest.mark.parametrize("damage", [flip_a_bit, Path.unlink])
def test_verify_names_a_damaged_file_and_resubmit_repairs_it(done, undisturbed, name, damage):
    damage(done / name)
    assert name in corpusmill("verify", done, status=1).stdout
    assert sum(to_start(done).values()) == 1
    corpusmill("resubmit", done)
    corpusmill("verify", done)
    assert data_digests(done) == undisturbed


@pytest.mark.parametrize("stage", ["shard", "tokenize"])
def test_verify_notices_counts_that_do_not_balance(done, stage):
    record = json.loads((path := done / ".corpusmill" / "records" / stage / "00001.json").read_text())
    record["outputs"][1]["documents"] -= 1
    path.write_text(json.dumps(record))
    assert f"{stage}/00001.json" in corpusmill("verify", done, status=1).stdout


def test_a_worker_that_meets_a_damaged_shard_has_it_rebuilt(corpus, out, undisturbed):
    run(corpus, out, *DATA_ONLY, "--until", "train-tokenizer")
    flip_a_bit(out / "text_shards" / "train_00009.jsonl.gz")
    assert "train_00009" in run(corpus, out, *DATA_ONLY, status=1).stderr
    corpusmill("resubmit", out)
    assert data_digests(out) == undisturbed


def test_a_truncated_input_fails_by_name_until_it_is_repaired(own_corpus, out, undisturbed):
    whole = (path := own_corpus / "2.jsonl.zst").read_bytes()
    path.write_bytes(whole[:-9])
    run(own_corpus, out, *DATA_ONLY, status=1)
    shard = stage_of(out, "shard")
    assert (shard["state"], shard["tasks"]["done"], shard["failures"][0]["cause"]) == ("failed", 3, "bad input")
    assert "2.jsonl.zst: the file is cut short" in corpusmill("status", out).stdout
    corpusmill("verify", out, status=1)
    path.write_bytes(whole)
    assert to_start(out)["shard"] == 1
    corpusmill("resubmit", out)
    assert data_digests(out) == undisturbed


@pytest.mark.parametrize("kilobytes", [100, 350, 550])
def test_a_full_disk_fails_cleanly(corpus, tmp_path, out, undisturbed, kilobytes):
    (disk := tmp_path / "disk").mkdir()
    in_own_mounts = ["unshare", "--map-root-user", "--mount", "bash", "-ec"]
    if subprocess.run([*in_own_mounts, f"mount -t tmpfs none {disk}"]).returncode != 0:
        pytest.skip("this system does not let us mount a small tmpfs")
    first = shlex.join(map(str, [BIN / "corpusmill", "run", "--input", corpus, "--output", disk, *DATA_ONLY]))
    script = f"""mount -t tmpfs -o size={kilobytes + 8000}k none {disk}
        head -c 8000K /dev/zero >{disk}/ballast
        if {first} --backend local; then exit 3; fi
        rm {disk}/ballast
        {first} --backend local
        cp -a {disk} {out}"""
    result = subprocess.run([*in_own_mounts, script], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "No space left on device" in result.stderr
    assert data_digests(out) == undisturbed


def workers_of(process):
    with contextlib.suppress(OSError):
        for child in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split():
            arguments = Path(f"/proc/{child}/cmdline").read_text().split("\0")
            if "--threads" in arguments and arguments[1].endswith(".json"):
                yield int(child), Path(arguments[1]).parent.name


@pytest.mark.parametrize("kills_per_stage", [5, pytest.param(40, marks=pytest.mark.slow)])
def test_workers_killed_at_random_moments_leave_the_same_bytes(corpus, tmp_path, undisturbed, kills_per_stage):
    draw = random.Random(kills_per_stage)
    kills = Counter(dict.fromkeys(["shard", "train-tokenizer", "tokenize"], 0))
    for round_number in range(10 * kills_per_stage):
        output = tmp_path / str(round_number)
        finished = False
        while not finished:
            process = start("run", "--input", corpus, "--output", output, "--backend", "local", *DATA_ONLY)
            seen = set()
            while process.poll() is None:
                for worker, stage in set(workers_of(process)) - seen:
                    seen.add((worker, stage))
                    if kills[stage] < kills_per_stage and draw.random() < 0.7:
                        time.sleep(draw.uniform(0, 0.05))
                        if (worker, stage) in workers_of(process):
                            with contextlib.suppress(ProcessLookupError):
                                os.kill(worker, signal.SIGKILL)
            errors = process.communicate()[1].splitlines()
            kills.update(line.split()[1] for line in errors if "it was killed" in line)
            finished = process.returncode == 0
            assert finished or any("it was killed" in line for line in errors), errors
        assert data_digests(output) == undisturbed
        corpusmill("verify", output)
        if min(kills.values()) >= kills_per_stage:
            break
    assert min(kills.values()) >= kills_per_stage


def test_two_copies_of_a_task_do_no_harm(done, undisturbed):
    for stage in ("shard", "tokenize"):
        (done / ".corpusmill" / "records" / stage / "00001.json").unlink()
        command = [BIN / f"corpusmill-{stage}", done / ".corpusmill" / "tasks" / stage / "00001.json"]
        assert [copy.wait() for copy in [subprocess.Popen(command) for _ in range(4)]] == [0] * 4
    corpusmill("verify", done)
    assert data_digests(done) == undisturbed


def test_a_local_run_shows_as_running_keeps_others_out_and_can_be_cancelled(corpus, out):
    flags = [*DATA_ONLY, "--command", "touch started; sleep 100"]
    process = start("run", "--input", corpus, "--output", out, "--backend", "local", *flags)
    wait_until((out / "started").exists)
    assert status_of(out)["state"] == "running"
    assert "another corpusmill" in corpusmill("resubmit", out, status=1).stderr
    corpusmill("cancel", out)
    assert process.wait(10) == 1
    assert status_of(out)["state"] == "incomplete"


def test_a_killed_scheduler_takes_its_workers_along_and_frees_the_folder(corpus, out):
    flags = [*DATA_ONLY, "--command", "[ -e pid ] || { echo $$ >pid.new; mv pid.new pid; exec sleep 100; }"]
    process = start("run", "--input", corpus, "--output", out, "--backend", "local", *flags)
    wait_until((out / "pid").exists)
    process.kill()
    process.wait()
    command_line = Path(f"/proc/{int((out / 'pid').read_text())}/cmdline")
    wait_until(lambda: not command_line.exists() or not command_line.read_text(), 20)
    corpusmill("resubmit", out)


def test_the_users_command_is_a_stage_like_any_other(corpus, out):
    line = 'ls "$CORPUSMILL_OUTPUT"/tokenized_shards >>seen; test -e allowed'
    assert "status 1" in run(corpus, out, *DATA_ONLY, "--command", line, status=1).stderr
    assert to_start(out) == {"command": 1}
    (out / "allowed").touch()
    corpusmill("resubmit", out)
    corpusmill("resubmit", out)
    assert len((out / "seen").read_text().split()) == 2 * 17
    assert list(to_start(out, "--set", "tokenizer.vocabulary_size=500"))[-1] == "command"


def test_an_interrupted_command_does_not_forget_its_later_languages(corpus, tmp_path, out):
    for language in ("aa", "bb"):
        shutil.copytree(corpus, tmp_path / "in" / language)
    flags = [
        "--language",
        "all",
        "--until",
        "shard",
        "--command",
        "[ -e ../started ] || { touch ../started; sleep 100; }",
    ]
    process = start("run", "--input", tmp_path / "in", "--output", out, "--backend", "local", *flags)
    wait_until((out / "started").exists)
    process.send_signal(signal.SIGINT)
    assert process.wait(10) == 1
    corpusmill("resubmit", out)
    assert [language["state"] for language in status_of(out)["languages"]] == ["done", "done"]


def test_one_language_failing_does_not_stop_the_others(tmp_path, out):
    for seed, language in enumerate(["aa", "bb", "cc"]):
        write_records(tmp_path / "in" / language / "1.jsonl.zst", prose(200, seed))
    (tmp_path / "in" / "bb" / "2.jsonl.gz").write_bytes(b"\x1f\x8b\x08\0\0")
    (tmp_path / "in" / "ab").mkdir()
    run(tmp_path / "in", out, "--language", "all", "--until", "tokenize", status=1)
    states = {language["language"]: language["state"] for language in status_of(out)["languages"]}
    assert states == {"aa": "done", "ab": "failed", "bb": "failed", "cc": "done"}
    assert corpusmill("status", out).stdout.count("LANGUAGE") == 1
    (tmp_path / "in" / "bb" / "2.jsonl.gz").unlink()
    write_records(tmp_path / "in" / "ab" / "1.jsonl", prose(200))
    before = write_times(out / "aa")
    corpusmill("resubmit", out)
    corpusmill("verify", out)
    assert write_times(out / "aa") == before
    run(tmp_path / "in" / "bb", tmp_path / "alone", "--until", "tokenize")
    assert data_digests(out / "bb") == data_digests(tmp_path / "alone")
    assert "Did you mean cc?" in run(tmp_path / "in", out, "--language", "aa,ccc", status=2).stderr
