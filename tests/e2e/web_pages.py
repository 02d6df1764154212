"""Invented pages with the faults that the quality filters look for, each to a random degree."""

import random

SYLLABLES = [
    [first + vowel for first in consonants for vowel in vowels]
    for consonants, vowels in [("bdklmnrst", "aeiou")] * 4 + [("bdñçl", "aéøü"), ("бдклм", "аеиоу"), ("한글말", "가나")]
]
STOP_WORDS = ["the", "be", "to", "of", "and", "that", "have", "with", "The"]
ODD_WORDS = [
    *["[1]", "[]", "[٣4]", "[edit]", "[citation needed]", "[[2]]", "[x]", "[3", "don't", "l’été", "3.14", "e-mail"],
    *[
        "“so”",
        "—",
        "a\u202fb",
        "\u0301",
        "😀",
        "🇳🇴",
        "日本語の文章です。",
        "ภาษาไทยง่าย",
        "ພາສາລາວ",
        "Mr. Smith",
        "１",
        "__",
    ],
    *["τι; Ναι", "İ", "ab c", "a bc", "\xa0", "\t", "\x1f", "\0", "1st"],
]
PHRASES = [
    *["Lorem Ipsum", "JavaScript", "javascrİpt", "{", "Terms of Use", "privacy policy", "coo\u212aie policy"],
    *["uses cookies", "USE OF COOKIES", "use [1]cookies", "x" * 1000, "é" * 1000, "é" * 1001, "Ärger"],
]
ENDINGS = [".", ".", ".", "?", "!", '"', "'", "", "。", ". ", ".[2]", ". [2]", "”", "؟"]
LINE_ENDS = ["\r\n", "\r", "\v", "\f", "\x1c", "\x1e", "\x85", "\u2028", "\u2029", "\n \n", "\n\n\n"]


def page(draw):
    def fault(chance=0.1):
        return draw.random() ** 2 if draw.random() < chance else 0

    syllables = draw.choice(SYLLABLES)
    sizes = draw.choice([(1, 4)] * 12 + [(1, 1), (4, 9)])
    words_per_line = draw.choice([(1, 30)] * 6 + [(1, 4), (3, 3), (2, 7), (20, 200)])
    extras = [(STOP_WORDS, draw.choice([0.2] * 8 + [0.01])), (ODD_WORDS, fault(0.6) / 4), (PHRASES, fault(0.3) / 20)]
    extras += [([word], fault(0.04) / 2) for word in ("#", "...", "…", "....", "2024", "very very")]
    echo, echo_size = fault(0.3) / 10, draw.randint(2, 12)
    bullets, ellipses, bare, copies, odd_ends = 3 * fault(), fault(), 3 * fault(), fault(0.25), fault(0.3)
    line_end = draw.choice(["\n", "\n", "\n\n"])
    said, lines = [], []
    for _ in range(draw.choice([0, 1, 2, 4, 8, 8, 12, 12, 20, 20, 40])):
        start, size = len(said), draw.randint(*words_per_line)
        while len(said) < start + size:
            if said and draw.random() < echo:
                said += said[(first := draw.randrange(len(said))) : first + echo_size]
            else:
                extra = [draw.choice(words) for words, chance in extras if chance and draw.random() < chance]
                said += extra or ["".join(draw.choices(syllables, k=draw.randint(*sizes)))]
        line = draw.choice(["-", " • "]) * (draw.random() < bullets) + " ".join(said[start:])
        line += (
            draw.choice(["...", "… "]) if draw.random() < ellipses else draw.choice(ENDINGS) * (draw.random() > bare)
        )
        lines.append(draw.choice(lines) if lines and draw.random() < copies else line)
    text = "".join(line + (draw.choice(LINE_ENDS) if draw.random() < odd_ends else line_end) for line in lines)
    return draw.choice(["", "", "", "\n", " "]) + (text if draw.random() < 0.3 else text.rstrip())


def pages(count, seed=0):
    draw = random.Random(seed)
    return [page(draw) for _ in range(count)]
