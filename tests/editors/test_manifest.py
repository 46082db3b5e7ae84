"""The VS Code extension's manifest says what the server does."""

import json

from editors.vscode.scripts.sync_manifest import MANIFEST, synced

from leadr.settings import Settings, read_layer


def manifest():
    return json.loads(MANIFEST.read_text(encoding="utf-8"))


def test_the_manifest_has_not_drifted():
    assert manifest() == synced(manifest()), "Run python editors/vscode/scripts/sync_manifest.py"


def test_the_server_reads_the_manifests_defaults_as_its_own():
    properties = manifest()["contributes"]["configuration"][0]["properties"]
    sent = {name.removeprefix("leadr."): entry["default"] for name, entry in properties.items()}

    layer, warnings = read_layer(sent, "the editor")

    assert warnings == []
    assert {"sensitivity", "rules", "debounce_ms"} <= layer.keys()
    assert Settings().updated(layer) == Settings()
