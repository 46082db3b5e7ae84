import json
import shutil

import pytest

from leadr.errors import BundleError
from leadr.model.bundle import load_bundle
from leadr.model.location import bundle_folder


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(bundle_folder("paper"), tmp_path / "bundle")


def rewrite(folder, change):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize(("model", "megabytes"), [("paper", 12), ("default", 33)])
def test_a_shipped_bundle_is_small_and_has_a_card(model, megabytes):
    files = {file.name: file.stat().st_size for file in bundle_folder(model).iterdir()}
    assert files.keys() == {*load_bundle(model).manifest.files, "manifest.json", "README.md"}
    assert sum(files.values()) <= megabytes * 1_000_000


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda at: (at / "manifest.json").unlink(), "no model bundle at"),
        (lambda at: (at / "manifest.json").write_text("{"), "manifest.json is damaged"),
        (lambda at: (at / "manifest.json").write_text("[]"), "manifest.json is damaged"),
        (lambda at: (at / "place.onnx").unlink(), "cannot read .*place.onnx"),
        (lambda at: (at / "document.onnx").write_bytes(b"x"), "document.onnx is damaged"),
        (lambda at: rewrite(at, lambda it: it.update(format=2)), "format 2.*upgrade leadr"),
        (lambda at: rewrite(at, lambda it: it.update(featurizer="x")), "featurizer 'x'"),
        (lambda at: rewrite(at, lambda it: it.update(margin="far")), "whole numbers"),
        (lambda at: rewrite(at, lambda it: it["thresholds"].pop("repetition")), "no 'repetition'"),
    ],
)
def test_damage_is_named_in_one_line(folder, damage, message):
    damage(folder)
    with pytest.raises(BundleError, match=message) as raised:
        load_bundle(str(folder))
    assert "\n" not in str(raised.value)


def test_a_manifest_may_leave_out_its_doubt_of_paragraphs(folder):
    rewrite(folder, lambda manifest: manifest.pop("paragraph_doubt"))
    assert load_bundle(str(folder)).manifest.paragraph_doubt == 0


def test_a_retrained_folder_is_loaded_again(folder):
    first = load_bundle(str(folder))
    assert load_bundle(str(folder)) is first
    rewrite(folder, lambda manifest: manifest["placement"].update(sentence=0.99))
    assert load_bundle(str(folder)).fingerprint != first.fingerprint
