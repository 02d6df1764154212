"""peer_encoder.py PEER TOKENIZER TEXTS: times one cold batch of a peer, by its fastest way for texts in memory."""

import ctypes
import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from harness import THREADS

Step = Callable[[Any], Any]
SEPARATOR = b"<|next-document|>"


def load(peer: str, path: str) -> tuple[Step, Step, Step]:
    """How to hand it texts, the work to time, and how to count the tokens of its result."""
    if peer == "gigatoken":
        import awkward
        import gigatoken

        fast = gigatoken.Tokenizer.from_sentencepiece(path) if path.endswith(".model") else gigatoken.Tokenizer(path)
        return (
            lambda texts: gigatoken.BytesSource(SEPARATOR.join(map(str.encode, texts)), separator=SEPARATOR),
            fast.encode_batch,
            lambda result: int(awkward.sum(awkward.num(result))),
        )
    if peer == "tokie":
        import tokie

        other = tokie.Tokenizer.from_json(path)
        return list, partial(other.encode_batch_flat, add_special_tokens=False), lambda result: len(result[0])
    if peer == "SentencePiece":
        import sentencepiece

        encode = partial(sentencepiece.SentencePieceProcessor(model_file=path).encode, num_threads=THREADS)
    else:
        import tokenizers

        usual = tokenizers.Tokenizer.from_file(path)
        usual.encode_special_tokens = True
        encode = partial(usual.encode_batch_fast, add_special_tokens=False)
    return list, encode, lambda result: sum(map(len, result))


def main(peer: str, path: str, lines: Path) -> None:
    texts = [json.loads(line) for line in lines.read_bytes().splitlines()]
    for text in texts:
        # Python keeps a string's UTF-8 once it is asked for it this way, so no peer pays for converting.
        ctypes.pythonapi.PyUnicode_AsUTF8AndSize(ctypes.py_object(text), None)
    pack, work, count = load(peer, path)
    work(pack(["a", "b"]))  # Whatever it sets up on first use is not timed.
    batch = pack(texts)
    started = time.perf_counter()
    result = work(batch)
    seconds = time.perf_counter() - started
    print(json.dumps({"seconds": seconds, "tokens": count(result)}))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
