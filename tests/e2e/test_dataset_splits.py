"""Configs and splits give the documents that Hugging Face's `datasets` gives."""

# ruff: noqa: F811

import json
import random

import pytest

from local_hub import DATASET, hub, in_python, lines, named_files  # noqa: F401
from support import ONE_JSONL, exported_texts, run

CARD = b"""
---
license: mit
configs:
- config_name: one
  data_files: top.jsonl
- config_name: 2023
  data_files: [b/*.jsonl, ./a/*]
- config_name: no
  data_dir: c
- config_name: deep
  default: true
  data_dir: a
  data_files:
  - {split: train, path: "**"}
  - split: extra.1
    path: ["sub/**/*.jsonl", .hidden.jsonl]
---
# Text
---
""".replace(b"2023", b"'2023'").replace(b": no", b": 'no'")
CARD_FILES = ["top.jsonl", "a/2.jsonl", "a/10.jsonl", "a/.hidden.jsonl", "a/sub/x/3.jsonl", "a/__old/4.jsonl"]
CARD_FILES += ["a/config.json", "b/1.jsonl", "c/train.jsonl", "c/dev.jsonl", "c/other.jsonl"]
OWN_YAML = b"configs:\n- {config_name: default, data_files: b/*}\n- {config_name: x, data_files: top.jsonl}"
MANY_FOLDERS = [f"all/{number}/part.jsonl" for number in range(20)]
LAYOUTS = [
    named_files(*CARD_FILES) | {"README.md": CARD.replace(b"\n", b"\r\n")},
    named_files(*CARD_FILES) | {"README.md": CARD, ".huggingface.yaml": OWN_YAML},
    named_files(*MANY_FOLDERS)
    | {"README.md": b"---\nconfigs: [{config_name: a, data_files: %s}]\n---" % json.dumps(MANY_FOLDERS[1:]).encode()},
    named_files("data/a_b-00000-of-00002-f3.jsonl", "data/a_b-00001-of-00002-0c.jsonl", "train/x.jsonl"),
    named_files("my-train/x.jsonl", "train/test.jsonl", "en/val2/y.jsonl", "training.jsonl", "contest/z.jsonl"),
    named_files("b.jsonl", "a/10.jsonl", "a/9.jsonl", "notes.txt", "metadata.csv", "load.py", ".cache/train.jsonl"),
    named_files("1.txt", "2.txt", "stats.json", "__MACOSX/test.txt", "dataset_infos.json")
    | {"dataset_infos.json": b"{}"},
]


def random_layout(seed):
    draw = random.Random(seed)
    words = ["train", "training", "valid", "dev", "test", "eval", "en", "data", "pretrain", "Train", "tests"]

    def name():
        return (
            draw.choice(["", "a-", "b_", "7", "c.", "d "]) + draw.choice(words) + draw.choice(["", "", "-1", "2", "x"])
        )

    depth = seed % 3
    paths = ["/".join(name() for _ in range(draw.randint(1, 1 + depth))) + ".jsonl" for _ in range(draw.randint(3, 9))]
    return named_files(*paths)


ORACLE = """if True:
    import json, os, sys, datasets
    def splits(folder, config):
        files = datasets.load_dataset_builder(folder, config).config.data_files
        return {str(split): [os.path.relpath(path, folder) for path in paths] for split, paths in files.items()}
    def configs(folder):
        return {name or "": splits(folder, name) for name in [None, *datasets.get_dataset_config_names(folder)]}
    print(json.dumps([configs(folder) for folder in sys.argv[1:]]))"""


def test_the_files_of_each_config_and_split_are_those_of_datasets(hub, tmp_path):
    layouts = [*LAYOUTS, *map(random_layout, range(18))]
    folders = [tmp_path / f"layout{number}" for number in range(len(layouts))]
    for folder, files in zip(folders, layouts, strict=True):
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
    compared = 0
    for files, configs in zip(layouts, in_python(ORACLE, *folders, HF_HUB_OFFLINE="1"), strict=True):
        hub.push(files)
        for config, splits in configs.items():
            if config == "default" and len(configs) == 2:
                continue
            flags = [*ONE_JSONL, *(["--hf-config", config] if config else [])]
            for split, paths in splits.items():
                run(DATASET, out := tmp_path / f"out{compared}", *flags, "--hf-split", split)
                # Where two patterns match one file, `datasets` reads it twice.
                assert exported_texts(out) == list(dict.fromkeys(paths)), (list(files), config, split)
                compared += 1
            message = run(DATASET, tmp_path / "none", *flags, "--hf-split", "unknown", status=2).stderr
            assert set(message.partition("--hf-split: ")[2].strip().removesuffix(".").split(", ")) == set(splits)
    assert compared > 40


@pytest.mark.parametrize(
    ("card", "flags", "message"),
    [
        (CARD, ["--hf-config", "deeps"], "it has one, 2023, no, deep. Did you mean deep?"),
        (CARD.replace(b"default: true", b"default: false"), [], "--hf-config: one, 2023, no, deep"),
        (b"", ["--hf-config", "en"], "has no config en; it has default"),
        (b"---\nconfigs: [\n---", [], "cannot read the configs in README.md of lab/corpus"),
        (b"---\nconfigs: [{data_files: a}]\n---", [], "`config_name` is missing"),
        (b"---\nconfigs: " + b"[" * 100_000 + b"\n---", [], "cannot read the configs"),
        (b"---\nconfigs: [{config_name: a, data_files: gone.jsonl}]\n---", [], "gone.jsonl, which it lacks"),
        (b"---\nconfigs: [{config_name: a, data_files: ../*}]\n---", [], "leaves the dataset"),
        (b"---\nconfigs: [{config_name: a, data_files: '*.py'}]\n---", [], "loading script is never run"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_choice_that_cannot_be_made_is_explained(hub, out, card, flags, message):
    hub.push(named_files(*CARD_FILES, "corpus.py") | {"README.md": card})
    assert message in run(DATASET, out, *ONE_JSONL, *flags, status=2).stderr
    assert hub.fetched() == []


def test_a_damaged_card_gives_a_plan_or_a_message(hub, out):
    draw = random.Random(1)
    statuses = set()
    for _ in range(60):
        card = bytearray(CARD)
        for _ in range(draw.randint(1, 3)):
            place = draw.randrange(len(card))
            card[place : place + draw.randint(0, 12)] = draw.choice([*map(bytes, zip(b"[]{}:-&*!|\n\0\xff~")), b""])
        hub.push(named_files(*CARD_FILES) | {"README.md": bytes(card)})
        result = run(DATASET, out, *ONE_JSONL, "--dry-run", status=None, errors="replace")
        assert result.returncode == 0 or (result.returncode == 2 and "lab/corpus" in result.stderr), card
        statuses.add(result.returncode)
    assert statuses == {0, 2}


def test_a_second_format_and_files_of_no_split_are_reported(hub, out):
    hub.push(named_files("train.jsonl", "train.txt", "extra.jsonl", "test.jsonl"))
    assert "not reading 2 other files: train.txt, extra.jsonl" in run(DATASET, out, *ONE_JSONL).stderr


WRITER = """if True:
    import sys, datasets
    folder = sys.argv[1]
    datasets.config.DEFAULT_MAX_BATCH_SIZE = 1
    files = {split: [f"{folder}/{split}{part}.jsonl" for part in "01"] for split in sys.argv[2:]}
    loaded = datasets.load_dataset("json", data_files=files, cache_dir=f"{folder}/cache")
    loaded["train"].map(lambda row: {"text": "derived"})
    loaded.save_to_disk(f"{folder}/saved", num_shards=dict.fromkeys(files, 2))
    builder = datasets.load_dataset_builder("json", data_files=files, cache_dir=f"{folder}/sharded")
    builder.download_and_prepare(max_shard_size=1)"""


def test_one_split_of_a_folder_that_datasets_wrote_can_be_chosen(hub, tmp_path):
    texts = {split: [f"{split} 0", f"{split} 1"] for split in ("train", "test", "my_train")}
    for split, pair in texts.items():
        for part, text in enumerate(pair):
            (tmp_path / f"{split}{part}.jsonl").write_bytes(lines(text))
    in_python(WRITER, tmp_path, *texts, HF_HUB_OFFLINE="1")
    assert list((tmp_path / "sharded").rglob("json-my_train-00001-of-00002.arrow"))
    by_name = sorted(texts)
    for name, order in {"saved": texts, "saved/*": by_name, "cache": by_name, "sharded/**/*.arrow": by_name}.items():
        source, out = tmp_path / name, tmp_path / f"out{len(name)}"
        warning = f"holds the splits {', '.join(order)}, and all are read. Choose one with --hf-split"
        assert warning in run(source, out, *ONE_JSONL).stderr
        assert exported_texts(out) == [text for split in order for text in texts[split]]
        for split in ("train", "my_train"):
            assert "warning" not in run(source, out, *ONE_JSONL, "--hf-split", split).stderr
            assert exported_texts(out) == texts[split]
        message = run(source, out, *ONE_JSONL, "--hf-split", "tset", status=2).stderr
        assert f"has no split tset; it has {', '.join(order)}." in message
    assert "warning" not in run(tmp_path / "saved" / "test", tmp_path / "one", *ONE_JSONL).stderr
    assert hub.requests == []
