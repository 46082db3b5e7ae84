"""Where a bundle is. Asking does not import onnxruntime."""

from pathlib import Path

import leadr_models

SHIPPED = ("default", "paper")


def bundle_folder(model: str) -> Path:
    return Path(leadr_models.__file__).parent / model if model in SHIPPED else Path(model)
