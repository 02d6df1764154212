"""peer_job.py TOKENIZER INPUT OUTPUT: gigatoken's fastest way from compressed JSON lines to ids on disk."""

import json
import os
import sys
import time
from pathlib import Path

import awkward
import gigatoken
import numpy as np


def load(path: Path) -> gigatoken.Tokenizer:
    if path.suffix == ".tiktoken":
        return gigatoken.Tokenizer.from_tiktoken(path, "o200k")  # Llama 4's pattern
    return gigatoken.Tokenizer(path) if path.suffix == ".json" else gigatoken.Tokenizer.from_sentencepiece(path)


def main(tokenizer_path: Path, source: Path, output: Path) -> None:
    started = time.perf_counter()
    tokenizer = load(tokenizer_path)
    documents = tokenizer.encode_files(gigatoken.JsonlFileSource([*sorted(source.iterdir())]))
    ids = awkward.to_numpy(awkward.flatten(documents))
    lengths = awkward.to_numpy(awkward.num(documents)).astype(np.int32)
    output.mkdir()
    narrowest = ids.astype(np.uint16) if tokenizer.vocab_size < 65500 else ids
    for name, array in (("ids.bin", narrowest), ("lengths.bin", lengths)):
        with (output / name).open("wb") as file:
            array.tofile(file)
            os.fsync(file.fileno())
    print(json.dumps({"seconds": time.perf_counter() - started}))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
