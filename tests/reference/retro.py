"""An independent builder of the Retro chunk database, with Hugging Face's tokenizers."""

import math
import re
import string
import sys
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from tokenizers import Tokenizer

from reference.formats import IndexedDataset

Counter = Callable[[list[str]], list[int]]
IDEOGRAPH = re.compile(
    "([\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002a6df\U0002a700-\U0002ceaf\U0002f800-\U0002fa1f])"
)


def megatron_counter(vocabulary: set[str], lowercase: bool) -> Counter:
    """The five steps by which Megatron's own BERT tokenizer counts."""

    def cleaned(letter: str) -> str:
        category = unicodedata.category(letter)
        if letter in "\t\n\r" or category[0] == "Z":
            return " "
        return "" if letter == "\ufffd" or category in ("Cc", "Cf") else letter

    def cover(word: str) -> int:
        start = pieces = 0
        while start < len(word) <= 200:
            mark = "##" if start else ""
            start = next((end for end in range(len(word), start, -1) if mark + word[start:end] in vocabulary), 0)
            if start == 0:
                return 1
            pieces += 1
        return max(pieces, 1)

    def count(text: str) -> int:
        total = 0
        for word in IDEOGRAPH.sub(r" \1 ", "".join(map(cleaned, text))).split():
            if lowercase:
                word = "".join(c for c in unicodedata.normalize("NFD", word.lower()) if unicodedata.category(c) != "Mn")
            spaced = "".join(
                f" {c} " if c in string.punctuation or unicodedata.category(c)[0] == "P" else c for c in word
            )
            total += sum(map(cover, spaced.split()))
        return total

    return lambda texts: [count(text) for text in texts]


def hugging_face_counter(bert: Any) -> Counter:
    return lambda texts: [len(found) for found in bert.encode_batch_fast(texts, add_special_tokens=False)]


def save(path: Path, **tables: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with h5py.File(path, "w") as file:
        for name, table in tables.items():
            file[name] = table


def table(rows: Sequence[Sequence[int]], columns: int, kind: str) -> Any:
    return np.array(rows, kind).reshape(-1, columns)


def cut_block(data: IndexedDataset, documents: range, gpt: Any, count: Counter, length: int) -> list[list[int]]:
    end_of_document = gpt.token_to_id("<|endoftext|>")
    places, pieces = [], []
    for document in documents:
        ids = data[document]
        ids = ids[:-1] if ids[-1:] == [end_of_document] else ids
        for first in range(0, len(ids), length):
            pieces.append(ids[first : first + length])
            places.append([document, first, first + len(pieces[-1])])
    lengths = count(gpt.decode_batch(pieces, skip_special_tokens=False))
    return [[*place, bert_length] for place, bert_length in zip(places, lengths, strict=True)]


def build(
    folder: Path,
    datasets: Sequence[tuple[float, str]],
    gpt: Any,
    count: Counter,
    sampled: int,
    share: float = 0.98,
    length: int = 64,
    block: int = 100_000,
) -> list[dict[str, Any]]:
    """Writes the HDF5 files, and returns the dataset infos."""
    infos = []
    merged: dict[str, list[list[int]]] = {"sampled": [], "train": [], "valid": []}
    train_offsets = []
    for position, (ratio, prefix) in enumerate(datasets):
        data, name = IndexedDataset(prefix), Path(prefix).name
        digits = math.ceil(math.log10(len(data))) + 1
        chunks, invalid = [], 0
        for start in range(0, len(data), block):
            documents = range(start, min(start + block, len(data)))
            rows = cut_block(data, documents, gpt, count, length)
            valid = [row for row in rows if row[3] > 0]
            ends = np.searchsorted([row[0] for row in valid], documents, "right")
            save(
                folder / "db" / "individual" / name / f"{start:0{digits}}-{documents.stop:0{digits}}.hdf5",
                chunks_valid=table(valid, 4, "uint32"),
                chunks_invalid=table([row for row in rows if row[3] == 0], 4, "uint32"),
                doc_offsets=table(list(zip(documents, ends, strict=True)), 2, "uint64"),
            )
            chunks += [[position, *row] for row in valid]
            invalid += len(rows) - len(valid)
        train_documents = int(share * len(data))
        train = [row for row in chunks if row[1] < train_documents]
        ends = np.searchsorted([row[1] for row in train], range(train_documents), "right") + len(merged["train"])
        train_offsets += [[position, document, end] for document, end in enumerate(ends)]
        wanted = int(sampled * ratio / sum(weight for weight, _ in datasets))
        merged["sampled"] += chunks[:wanted]
        merged["train"] += train
        merged["valid"] += chunks[len(train) :]
        infos.append(
            {
                "ratio": ratio,
                "prefix": prefix,
                "path": f"{prefix}.bin",
                "name": name,
                "db_dir": str(folder / "db" / "individual" / name),
                "n_docs": len(data),
                "n_docs_train": train_documents,
                "n_chunks": len(chunks),
                "n_chunks_train": len(train),
                "n_chunks_invalid": invalid,
                "n_chunks_sampled": wanted,
            }
        )
    for name, rows in merged.items():
        extra = {"doc_offsets": table(train_offsets, 3, "uint64")} if name == "train" else {}
        path = folder / "db" / "merged" / f"{name}.hdf5"
        save(path, chunks=table(rows, 5, "uint32"), n_written=np.array([len(rows)], "uint64"), **extra)
    return infos


def tables_in(folder: Path) -> dict[str, tuple[str, tuple[int, ...], Any]]:
    """Every table's type, shape and values."""
    found = {}
    for path in sorted((folder / "db").rglob("*hdf5")):
        with h5py.File(path) as file:
            for name, stored in file.items():
                assert stored.chunks is None
                found[f"{path.relative_to(folder)}:{name}"] = (stored.dtype.name, stored.shape, stored[:].tolist())
    return found


if __name__ == "__main__":
    output, dataset, gpt_file, bert_file = sys.argv[1:]
    counter = hugging_face_counter(Tokenizer.from_file(bert_file))
    build(Path(output), [(1.0, dataset)], Tokenizer.from_file(gpt_file), counter, sampled=1000)
