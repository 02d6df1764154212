"""peer_formats.py datatrove|packer INPUT OUTPUT TOKENIZER: the usual Python ways, with a process for each core."""

import multiprocessing
import struct
import sys
from pathlib import Path

from harness import THREADS
from reference.formats import even_split

CHUNK = 2049 * 1024


def with_datatrove(source: Path, output: Path, tokenizer: Path) -> None:
    from datatrove.executor import LocalPipelineExecutor
    from datatrove.pipeline.readers import JsonlReader
    from datatrove.pipeline.tokens.megatron_tokenizer import MegatronDocumentTokenizer

    steps = [JsonlReader(str(source)), MegatronDocumentTokenizer(str(output), tokenizer_name_or_path=str(tokenizer))]
    LocalPipelineExecutor(steps, tasks=THREADS, workers=THREADS, logging_dir=str(output / "logs")).run()


def pack(worker: int, files: list[Path], output: Path, folder: Path) -> None:
    import numpy as np
    import pyarrow.parquet as pq
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder)
    stream: list[int] = []
    counter = 0
    for path in files:
        for batch in pq.ParquetFile(path).iter_batches(1024, columns=["text"]):
            for ids in tokenizer(batch["text"].to_pylist(), add_special_tokens=False, return_attention_mask=False)[
                "input_ids"
            ]:
                stream += [*ids, tokenizer.eos_token_id]
            while len(stream) >= CHUNK:
                data = struct.pack("<7sQBQ", b"LITPKDS", 1, 8, CHUNK) + np.array(stream[:CHUNK], np.uint16).tobytes()
                (output / f"train_parquet_{worker}_{counter:010}.bin").write_bytes(data)
                stream, counter = stream[CHUNK:], counter + 1


def with_packer(source: Path, output: Path, folder: Path) -> None:
    output.mkdir()
    shares = even_split(sorted(source.glob("*.parquet")), THREADS)
    with multiprocessing.Pool(THREADS) as pool:
        pool.starmap(pack, [(worker, files, output, folder) for worker, files in enumerate(shares)])


if __name__ == "__main__":
    {"datatrove": with_datatrove, "packer": with_packer}[sys.argv[1]](*map(Path, sys.argv[2:]))
