"""The everyday inputs of tests/cases give their right results."""

import json
import shutil

import pytest
import zstandard

from reference.formats import IndexedDataset
from support import DATA, ROOT, corpusmill, exported_texts, needs_data

CASES = ROOT / "tests" / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


def says_all(text, words):
    choices = [[word] if isinstance(word, str) else word for word in words]
    return all(any(word.lower() in text.lower() for word in either) for either in choices)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[needs_data] if "unpack" in case else []) for name, case in EXPECTED.items()]
)
def test_a_case_gives_its_right_result(name, out, tmp_path):
    case = EXPECTED[name]
    folder = shutil.copytree(CASES / name, tmp_path / "case")
    for file, source in case.get("unpack", {}).items():
        with zstandard.open(DATA.parent / source) as packed:
            (folder / file).write_bytes(packed.read())
    result = corpusmill("run", "--backend", "local", "--output", out, *case["flags"], status=None, cwd=folder)
    printed = result.stdout + result.stderr
    if result.returncode != 0:
        assert "refusal" in case, printed
        assert says_all(printed, case["refusal"]), printed
        return
    assert says_all(printed, case.get("says", [])), printed
    if "ids" in case:
        dataset = IndexedDataset(out / "corpus_text_document")
        assert [dataset[sequence] for sequence in range(len(dataset))] == case["ids"]
    else:
        assert exported_texts(out) == case["texts"]
