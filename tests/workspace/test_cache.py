import os

import pytest

from leadr.workspace import cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LEADR_CACHE_DIR", str(tmp_path))
    return tmp_path


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_a_damaged_result_is_a_miss(folder):
    key = cache.key_of("text")
    cache.store(key, {"words": 12})
    assert cache.load(key) == {"words": 12}
    [file] = files(folder)
    file.write_bytes(file.read_bytes().replace(b": 12}", b": 13}"))
    assert cache.load(key) is None


def test_inputs_do_not_run_together():
    assert cache.key_of("ab", "c") != cache.key_of("a", "bc")


def test_a_shelf_keeps_the_results_used_last(folder):
    keys = [f"aa{number:03}" for number in range(65)]
    for age, key in enumerate(keys[:64]):
        cache.store(key, key)
        os.utime(cache.folder() / "aa" / key[2:], (age, age))
    cache.load(keys[0])
    cache.store(keys[64], "new")
    assert [key for key in keys if cache.load(key) is None] == [keys[1]]


def test_a_shelf_is_bounded_in_bytes(folder):
    for number in range(5):
        cache.store(f"aa{number}", "x" * 100_000)
    assert len(files(folder)) == 2


def test_a_folder_that_cannot_be_made_is_no_error(folder, monkeypatch):
    (folder / "file").touch()
    monkeypatch.setenv("LEADR_CACHE_DIR", str(folder / "file"))
    cache.store("aa0", 1)
    assert cache.load("aa0") is None
