import codecs
import os

import pytest

from leadr.errors import LeadrError, LimitError
from leadr.workspace.files import decode, read_text

TEXT = "“Déjà vu” costs £3 — it’s naïve…\r\n"


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    ],
)
def test_each_encoding_gives_the_same_text(data, tmp_path):
    path = tmp_path / "my café.MD"
    path.write_bytes(data)
    assert read_text(path) == TEXT


def test_an_empty_file_is_text():
    assert decode(b"", "a.md") == ""


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(1, 128)) * 9])
def test_binary_data_is_refused_by_name(data):
    with pytest.raises(LeadrError, match=r"a\.md is not text"):
        decode(data, "a.md")


def test_a_large_file_is_refused_without_reading_it_all(tmp_path):
    path = tmp_path / "a.md"
    with path.open("wb") as file:
        file.truncate(50_000_000)
    with pytest.raises(LimitError, match="5 MB"):
        read_text(path)


def test_what_is_not_a_file_is_named(tmp_path):
    with pytest.raises(LeadrError, match=r"gone\.md cannot be read: No such file"):
        read_text(tmp_path / "gone.md")
    os.mkfifo(tmp_path / "pipe.md")
    with pytest.raises(LeadrError, match="not a regular file"):
        read_text(tmp_path / "pipe.md")
