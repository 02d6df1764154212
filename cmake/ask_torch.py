"""ask_torch.py FILE: writes what building against this Python's PyTorch takes, as JSON with lists in CMake's form."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

OLDEST = (2, 4)


def joined(paths: Iterable[object]) -> str:
    return ";".join(map(str, paths))


def describe() -> dict[str, str]:
    try:
        import torch
        from torch.utils import cpp_extension
    except ImportError as error:
        raise SystemExit(f"{sys.executable} cannot import PyTorch ({error}). Name a Python that can.") from None
    if tuple(map(int, torch.__version__.split(".")[:2])) < OLDEST:
        raise SystemExit(f"{sys.executable} has PyTorch {torch.__version__}, and the trainer needs 2.4 or later.")
    if not torch.distributed.is_available():
        raise SystemExit(f"The PyTorch of {sys.executable} lacks torch.distributed, which the trainer needs.")
    gpu = "ROCm" if torch.version.hip else "CUDA" if torch.version.cuda else ""
    packages = Path(torch.__file__).parent.parent
    # pip spreads CUDA over many packages. The compiler's own headers come only with Triton.
    wheels = [*sorted(packages.glob("nvidia/*")), packages / "triton/backends/nvidia"] if gpu == "CUDA" else []
    folders = cpp_extension.library_paths()
    # conda's folder holds only links, and the libraries find their own dependencies from their real place.
    real = (Path(folders[0]) / "libtorch_cpu.so").resolve().parent
    return {
        "VERSION": torch.__version__,
        "CXX11_ABI": str(int(torch.compiled_with_cxx11_abi())),
        "GPU": gpu,
        # conda's PyTorch also names a folder that it does not have.
        "INCLUDE_DIRS": joined(path for path in cpp_extension.include_paths() if Path(path).is_dir()),
        "LIBRARY_DIRS": joined(dict.fromkeys([str(real), *folders])),
        "WHEEL_INCLUDE_DIRS": joined(wheel / "include" for wheel in wheels if (wheel / "include").is_dir()),
        "TOOLKIT": str((cpp_extension.ROCM_HOME if gpu == "ROCm" else cpp_extension.CUDA_HOME) or ""),
    }


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(describe()))
