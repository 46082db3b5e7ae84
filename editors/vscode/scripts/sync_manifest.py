"""Writes the server's settings and languages into the extension's package.json."""

import json
from pathlib import Path
from typing import Any

from leadr.formats import FORMATS
from leadr.settings import Schema, json_schema

MANIFEST = Path(__file__).parent.parent / "package.json"
COMMAND_LINE_ONLY = ("failOn", "cache")


def synced(manifest: dict[str, Any]) -> dict[str, Any]:
    languages = [language for format in FORMATS for language in format.language_ids]
    # The first group of settings is the server's. The others are the extension's own.
    servers, *own = manifest["contributes"]["configuration"]
    properties = entries("leadr", json_schema())
    for order, entry in enumerate(properties.values()):
        entry["order"] = order
    return {
        **manifest,
        "activationEvents": [f"onLanguage:{name}" for name in languages]
        + ["onWebviewPanel:leadr.map"],
        "contributes": {
            **manifest["contributes"],
            "configuration": [{**servers, "properties": properties}, *own],
        },
    }


def entries(prefix: str, table: Schema) -> dict[str, Schema]:
    """A table's members become settings of their own, as each then gets a control."""
    found: dict[str, Schema] = {}
    for key, schema in table["properties"].items():
        name = f"{prefix}.{key}"
        if schema["type"] == "object":
            found |= entries(name, schema)
        elif key not in COMMAND_LINE_ONLY:
            found[name] = {**schema, "scope": "resource"}
            found[name]["markdownDescription"] = found[name].pop("description")
    return found


if __name__ == "__main__":
    updated = synced(json.loads(MANIFEST.read_text(encoding="utf-8")))
    MANIFEST.write_text(json.dumps(updated, indent=2) + "\n", encoding="utf-8")
