"""Readers for the trainers' formats, and their scripts' rules, written from the formats' descriptions."""

import random
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

TYPES: dict[int, Any] = {1: np.uint8, 2: np.int8, 3: np.int16, 4: np.int32, 5: np.int64, 8: np.uint16}


def even_split[T](items: Sequence[T], parts: int) -> list[Sequence[T]]:
    size, longer = divmod(len(items), parts)
    starts = [part * size + min(part, longer) for part in range(parts + 1)]
    return [items[start:end] for start, end in zip(starts, starts[1:], strict=False)]


class IndexedDataset:
    def __init__(self, prefix: Path | str) -> None:
        index = Path(f"{prefix}.idx").read_bytes()
        magic, version, self.code, sequences, entries = struct.unpack_from("<9sQBQQ", index)
        assert (magic, version, len(index)) == (b"MMIDIDX\0\0", 1, 34 + 12 * sequences + 8 * entries)
        self.lengths = np.frombuffer(index, np.int32, sequences, 34)
        self.offsets = np.frombuffer(index, np.int64, sequences, 34 + 4 * sequences)
        self.boundaries = np.frombuffer(index, np.int64, entries, 34 + 12 * sequences)
        self.ids = np.memmap(f"{prefix}.bin", TYPES[self.code], "r")
        assert self.lengths.sum(dtype=np.int64) == len(self.ids)

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, sequence: int) -> list[int]:
        start = self.offsets[sequence] // self.ids.itemsize
        return list(self.ids[start : start + self.lengths[sequence]].tolist())


def write_index(prefix: Path, lengths: Sequence[int], boundaries: Sequence[int], code: int = 8) -> None:
    offsets = (np.cumsum(lengths, dtype=np.int64) - lengths) * np.dtype(TYPES[code]).itemsize
    header = struct.pack("<9sQBQQ", b"MMIDIDX", 1, code, len(lengths), len(boundaries))
    arrays = (np.array(lengths, np.int32), offsets, np.array(boundaries, np.int64))
    Path(f"{prefix}.idx").write_bytes(header + b"".join(array.tobytes() for array in arrays))


def read_packed_chunk(path: Path) -> list[int]:
    data = path.read_bytes()
    magic, version, code, size = struct.unpack_from("<7sQBQ", data)
    ids = np.frombuffer(data, TYPES[code], offset=24)
    assert (magic, version, size) == (b"LITPKDS", 1, len(ids))
    return list(ids.tolist())


def read_llama_vocabulary(path: Path) -> list[tuple[float, bytes]]:
    data = path.read_bytes()
    pieces, at = [], 4
    while at < len(data):
        score, size = struct.unpack_from("<fI", data, at)
        pieces.append((score, data[at + 8 : at + 8 + size]))
        at += 8 + size
    assert struct.unpack_from("<I", data)[0] == max(len(piece) for _, piece in pieces)
    return pieces


def windows(ids: Sequence[int], length: int, validation: bool, seed: int) -> Iterator[tuple[list[int], list[int]]]:
    cut = int(len(ids) * 0.9)
    part = list(ids[cut:] if validation else ids[:cut])
    generator = random.Random(seed)
    while True:
        order = list(range(len(part) // length - 1))
        generator.shuffle(order)
        for start in (window * length for window in order):
            yield part[start : start + length], part[start + 1 : start + length + 1]
