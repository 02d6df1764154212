"""The usual Python way from input to token shards. Prints each stage's seconds as JSON."""

import gzip
import json
import multiprocessing
import os
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from tokenizers import Tokenizer

from reference import hplt

NAMES = ["train_00000", "train_00001", "validation"]


def shard(source: Path, output: Path, validation_documents: int) -> None:
    with ExitStack() as stack:
        files = [stack.enter_context(gzip.open(output / f"{name}.jsonl.gz", "wt", compresslevel=9)) for name in NAMES]
        texts = (record["text"].strip() for path in sorted(source.iterdir()) for record in hplt.read_records(path))
        for number, text in enumerate(filter(None, texts)):
            files[2 if number < validation_documents else number % 2].write(json.dumps(text) + "\n")


def train_tokenizer(output: Path) -> None:
    tokenizer = hplt.untrained_tokenizer()
    texts = (text for name in NAMES[:2] for text in hplt.read_text_shard(output / f"{name}.jsonl.gz"))
    hplt.train(tokenizer, texts, 32768)
    tokenizer.save(str(output / "tokenizer.json"))


def tokenize(output: Path, name: str) -> None:
    import torch  # Only these processes need it, so only they pay for loading it.

    tokenizer = Tokenizer.from_file(str(output / "tokenizer.json"))
    documents = [
        torch.tensor(tokenizer.encode(hplt.prepare(text), add_special_tokens=False).ids, dtype=torch.int16)
        for text in hplt.read_text_shard(output / f"{name}.jsonl.gz")
    ]
    with gzip.open(output / f"{name}.pt.gz", "wb", compresslevel=9) as file:
        torch.save(documents, file)


def main(source: Path, output: Path, validation_documents: int) -> None:
    output.mkdir()
    started = time.perf_counter()
    shard(source, output, validation_documents)
    sharded = time.perf_counter()
    train_tokenizer(output)
    trained = time.perf_counter()
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    with multiprocessing.get_context("spawn").Pool(len(NAMES)) as pool:
        pool.starmap(tokenize, [(output, name) for name in NAMES])
    seconds = {
        "shard": sharded - started,
        "train-tokenizer": trained - sharded,
        "tokenize": time.perf_counter() - trained,
    }
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
