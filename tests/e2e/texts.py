"""Text that is hard for a tokenizer."""

import random

FRAGMENTS = [
    *"    \n\n\t\r.,'\"_-7▁█é中😀İΣßﬁ²ªก\0\x0b\x85\u00a8\u00a0\u200d\u200b\u3000\u0600\u0338\ufffd",
    *["\r\n", "e\u0301", "\u0323\u0307", "\u1100\u1161", "ｶﾞ", "'s", "'LL", "'ſ", "2017", "the", "The", "a", "слово"],
    *["[MASK]", "[SEP]", "<mask>", "<s>", "</s>", "<unk>", "<|endoftext|>", "<extra_id_1>", "<new>", "##", "<0x41>"],
]
PLANES = [*range(0xD800), *range(0xE000, 0x33500), *range(0xE0000, 0xE0200), 0xF0000, 0x10FFFF]
# After a letter that normalizers change, before a combining mark, and alone.
EVERY_CODE_POINT = [
    " ".join(f"ª{chr(code)}\u0323ka {chr(code)}" for code in PLANES[start : start + 99])
    for start in range(0, len(PLANES), 99)
]


def awkward(count, seed, longest=80):
    draw = random.Random(seed)

    def fragment():
        code = draw.choice([draw.randrange(0x3400), draw.randrange(0xE000, 0x20000)])
        return (chr(code) if draw.random() < 0.2 else draw.choice(FRAGMENTS)) * draw.choice([1] * 20 + [2, 9, 40])

    return ["".join(fragment() for _ in range(draw.randrange(1, longest))) for _ in range(count)]


def across_boundaries():
    """Each tricky sequence at every offset of a SIMD block and of a window of chunks, and pieces of many windows."""
    tricky = ["e\u0301\u0323", "😀", "\u3000\u3000x", " ▁ ", "'ll", "\r\n\r\n", " \n  中"]
    texts = [filler * size + text + " end" for text in tricky for filler in ("x", "a ") for size in range(330)]
    draw = random.Random(0)
    return [
        *texts,
        "".join(draw.choices("etaoin", k=20000)),
        "a" * 9001,
        " " * 9001,
        "".join(draw.choices("中文字", k=5000)),
    ]
