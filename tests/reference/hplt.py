"""The HPLT data pipeline's rules, on Hugging Face's library."""

import gzip
import io
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import zstandard
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, trainers

SPECIAL_TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *(f"[MASK_{i}]" for i in range(1, 100)), "█"]
LONG_RUN = re.compile(r"(\S)\1{8,}")


def prepare(text: str) -> str:
    return LONG_RUN.sub(lambda run: run[1] * 8, text.rstrip())


def read_records(path: Path) -> Iterator[dict[str, Any]]:
    with path.open("rb") as file:
        stream = zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True)
        for line in io.TextIOWrapper(stream, encoding="utf-8", newline="\n"):
            yield json.loads(line)


def read_text_shard(path: Path) -> Iterator[str]:
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        for line in lines:
            yield json.loads(line)


def untrained_tokenizer() -> Any:
    tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]", continuing_subword_prefix=""))
    rules = [(" *\n", "\n"), ("\n{2,}", "██ "), ("\n", "█ "), (" +", " ")]
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.NFKC(), *(normalizers.Replace(Regex(pattern), content) for pattern, content in rules)]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Metaspace(prepend_scheme="always"),
            pre_tokenizers.Split(Regex(r"▁{0,1}\d{1}"), "isolated"),
            pre_tokenizers.Split(Regex(r"▁{0,1}[^\w▁]"), "isolated"),
            pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    return tokenizer


def train(tokenizer: Any, texts: Iterable[str], vocabulary_size: int, min_frequency: int = 10) -> None:
    trainer = trainers.WordPieceTrainer(
        vocab_size=vocabulary_size,
        min_frequency=min_frequency,
        special_tokens=SPECIAL_TOKENS,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        continuing_subword_prefix="",
        show_progress=False,
    )
    tokenizer.train_from_iterator(map(prepare, texts), trainer)
