"""`manifest.json`: what a bundle is, and the thresholds calibrated for it."""

import json
import zlib
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from leadr.errors import BundleError
from leadr.findings import CODES, SENSITIVITIES, Code, Sensitivity

FORMAT = 1
FILE_NAME = "manifest.json"


@dataclass(frozen=True)
class Manifest:
    featurizer: str
    # No prediction depends on a sentence further away than this. None: on the whole document.
    reach: int | None
    # How far `document.onnx` itself looks, which a run on part of a document must add each side.
    margin: int
    # The context vector is the mean over this many sentences each way. None: the whole document.
    context_window: int | None
    thresholds: dict[Code, dict[Sensitivity, float]]
    # How sure the search for a better place must be to name one, for a "sentence" or "paragraph".
    placement: dict[str, float]
    # Sound text almost never has a passage below this cosine with all of its neighbours.
    unrelated: float
    # The CRC-32 of each file that the model is made of.
    files: dict[str, int]
    training: dict[str, Any]
    format: int = FORMAT
    # Log-odds against a stray paragraph on the subject, which leave more budget for sentences.
    paragraph_doubt: float = 0

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=2, sort_keys=True) + "\n"


def read_manifest(folder: Path) -> Manifest:
    """Read the manifest, and check the other files against it."""
    path = folder / FILE_NAME
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise BundleError(
                f"{folder} is a bundle of format {stored['format']}, and this leadr reads "
                f"format {FORMAT}: upgrade leadr"
            )
        stored.setdefault("paragraph_doubt", Manifest.paragraph_doubt)
        manifest = Manifest(**{field.name: stored[field.name] for field in fields(Manifest)})
        _check_numbers(manifest)
        for name, expected in manifest.files.items():
            if checksum(folder / name) != expected:
                raise BundleError(f"{folder / name} is damaged: its checksum is wrong")
    except OSError as error:
        raise BundleError(f"cannot read {error.filename}: {error.strerror}") from error
    except KeyError as error:
        raise BundleError(f"{path} is damaged: it has no {error}") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise BundleError(f"{path} is damaged: {error}") from error
    return manifest


def checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())


def _check_numbers(manifest: Manifest) -> None:
    counts = [manifest.margin, manifest.reach or 0, manifest.context_window or 0]
    if not all(isinstance(count, int) and count >= 0 for count in counts):
        raise ValueError("reach, margin and context_window must be whole numbers")
    levels = [manifest.thresholds[code][level] for code in CODES for level in SENSITIVITIES]
    levels += [manifest.placement["sentence"], manifest.placement["paragraph"]]
    levels += [manifest.unrelated, manifest.paragraph_doubt]
    if not all(isinstance(level, int | float) for level in levels):
        raise ValueError("a threshold is not a number")
