"""The one definition of the settings, for the server, the command line, the docs and editors."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, get_args

from leadr.findings import CODES, SENSITIVITIES, Code, Sensitivity
from leadr.report import METHODS, Method

Severity = Literal["error", "warning", "information", "hint"]
# The most severe comes first.
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
Run = Literal["type", "save", "request"]
FAIL_ON = ("any", "never", *SEVERITIES, *CODES)

Schema = dict[str, Any]
# Checked values by field name. A layer holds only what its source sets.
Layer = dict[str, Any]

_PATTERNS: Schema = {"type": "array", "items": {"type": "string"}}
_RULE_DESCRIPTIONS: dict[Code, str] = {
    "section-break": "A new topic starts and no heading marks it.",
    "off-topic": "A sentence or paragraph does not connect to what is around it.",
    "misplaced": "A sentence or paragraph fits better elsewhere.",
    "buried-lead": "A section's opening sentence stands further down.",
    "abrupt-opening": "A document or section starts with what reads like a middle or an end.",
    "repetition": "A sentence says again what an earlier one said.",
}
_RULES: Schema = {
    code: {
        "type": "string",
        "enum": [*SEVERITIES, "off"],
        "default": "information",
        "description": _RULE_DESCRIPTIONS[code],
    }
    for code in CODES
}
# These belong to the editor's plug-in, which keeps them in the same `leadr.*` section.
_PLUG_IN_KEYS = ("server", "serverpath", "trace")


def _about(description: str, **schema: Any) -> Schema:
    return {**schema, "description": description}


@dataclass(frozen=True)
class Settings:
    """The settings of one file. Each field's metadata is its JSON schema."""

    model: str = field(
        default="default",
        metadata=_about("The model: `default`, `paper`, or a bundle's folder.", type="string"),
    )
    sensitivity: Sensitivity = field(
        default="normal",
        metadata=_about(
            "How sure leadr must be: `low` reports least, and `high` reports most.",
            type="string",
            enum=list(SENSITIVITIES),
        ),
    )
    rules: Mapping[Code, Severity | Literal["off"]] = field(
        default_factory=lambda: dict.fromkeys(CODES, "information"),
        metadata=_about("Each rule's severity, or `off`.", type="object", properties=_RULES),
    )
    exclude: tuple[str, ...] = field(
        default=(),
        metadata=_about("Files that get no findings, as `.gitignore` patterns.", **_PATTERNS),
    )
    summary_method: Method = field(
        default="key",
        metadata=_about(
            "How a summary is chosen: `key` takes key sentences, `leadr` the passage that reads "
            "most like an introduction, and `lead` the first sentences.",
            type="string",
            enum=list(METHODS),
        ),
    )
    summary_sentences: int = field(
        default=0,
        metadata=_about(
            "The sentences in a summary. With 0, the length follows the text.",
            type="integer",
            minimum=0,
            maximum=1000,
        ),
    )
    run: Run = field(
        default="type",
        metadata=_about(
            "When the editor shows new findings: as you `type`, on `save`, or on `request`.",
            type="string",
            enum=list(get_args(Run)),
        ),
    )
    debounce_ms: int = field(
        default=300,
        metadata=_about(
            "The pause in typing, in milliseconds, after which the text is analysed.",
            type="integer",
            minimum=0,
            maximum=600_000,
        ),
    )
    document_symbols: bool = field(
        default=True,
        metadata=_about("Show the reverse outline in the editor's outline view.", type="boolean"),
    )
    code_lens: bool = field(
        default=True,
        metadata=_about("Offer to summarize a long section, above its heading.", type="boolean"),
    )
    fail_on: tuple[str, ...] = field(
        default=("any",),
        metadata=_about(
            "What makes `leadr check` fail: `any` finding, `never`, a severity and those above "
            "it, or a rule's code.",
            type="array",
            items={"type": "string", "enum": list(FAIL_ON)},
        ),
    )
    cache: bool = field(
        default=True,
        metadata=_about("Let `leadr check` reuse results for unchanged files.", type="boolean"),
    )

    def is_on(self, code: Code) -> bool:
        return self.rules[code] != "off"

    def severity(self, code: Code) -> Severity:
        """The severity of a rule that is on."""
        level = self.rules[code]
        return "hint" if level == "off" else level

    def fails_on(self, code: Code) -> bool:
        at_or_below = SEVERITIES[SEVERITIES.index(self.severity(code)) :]
        return not {"any", code, *at_or_below}.isdisjoint(self.fail_on)

    def updated(self, layer: Layer) -> "Settings":
        """Rules are laid over one by one and exclusions add up. Any other value replaces."""
        values = {name: value for name, value in layer.items() if name not in _NOT_FIELDS}
        values["rules"] = {**self.rules, **layer.get("rules", {})}
        values["exclude"] = (*self.exclude, *layer.get("exclude", ()))
        return replace(self, **values)


_FIELDS: Schema = {setting.name: dict(setting.metadata) for setting in fields(Settings)}
_OVERRIDABLE = ("model", "sensitivity", "rules", "summary_method", "summary_sentences", "fail_on")
_OVERRIDE: Schema = {
    "paths": _about("The files that it is for, as `.gitignore` patterns.", **_PATTERNS),
    **{name: _FIELDS[name] for name in _OVERRIDABLE},
}
_NOT_FIELDS = ("overrides", "paths")
_TOP_LEVEL: Schema = {
    **_FIELDS,
    "overrides": _about(
        "Settings for the files that match `paths`. A later entry wins over an earlier one.",
        type="array",
        items={"type": "object", "properties": _OVERRIDE, "required": ["paths"]},
    ),
}


def json_schema() -> Schema:
    """The settings as a JSON schema, under their editor keys."""
    schema = _for_editors({"type": "object", "properties": _TOP_LEVEL})
    defaults = json.loads(json.dumps({**vars(Settings()), "overrides": []}))
    for name, default in defaults.items():
        schema["properties"][editor_key(name)]["default"] = default
    return schema


def editor_key(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


def read_layer(raw: object, origin: str) -> tuple[Layer, list[str]]:
    """The good values in an editor's or a file's settings, and one warning for each other.

    `debounceMs`, `debounce-ms` and `debounce_ms` are one key, and null leaves a value unset.
    """
    if raw is None:
        return {}, []
    if not isinstance(raw, Mapping):
        return {}, [f"{origin}: the settings must be a table of names and values."]
    ours = {key: raw[key] for key in raw if _folded(key).partition(".")[0] not in _PLUG_IN_KEYS}
    problems: list[str] = []
    layer = _read_table(ours, _TOP_LEVEL, "", problems)
    return layer, [f"{origin}: {problem}" for problem in problems]


def _read_table(raw: Mapping[str, Any], known: Schema, prefix: str, problems: list[str]) -> Layer:
    names = {_folded(name): name for name in known}
    layer: Layer = {}
    for key, value in raw.items():
        # Editors spell a nested value as `rules.misplaced`.
        head, dot, tail = str(key).partition(".")
        name = names.get(_folded(head))
        if name is None or (dot and known[name]["type"] != "object"):
            problems.append(f'unknown setting "{prefix}{key}".{_suggestion(str(key), known)}')
            continue
        checked = _read(({tail: value} if dot else value), known[name], prefix + head, problems)
        if isinstance(checked, dict):
            layer[name] = {**layer.get(name, {}), **checked}
        elif checked is not None:
            layer[name] = checked
    return layer


def _read(value: Any, schema: Schema, label: str, problems: list[str]) -> Any:
    """The value as `Settings` holds it, or None if it is unset or bad."""
    if value is None:
        return None
    match schema["type"], value:
        case "object", Mapping():
            table = _read_table(value, schema["properties"], f"{label}.", problems)
            missing = [name for name in schema.get("required", ()) if value.get(name) is None]
            problems.extend(f'"{label}" needs "{name}", so it is ignored.' for name in missing)
            return table if table.keys() >= set(schema.get("required", ())) else None
        case "array", list() | tuple():
            items = [_read(item, schema["items"], label, problems) for item in value]
            good = tuple(item for item in items if item is not None)
            return good if good or not value else None
        case "array", str() | Mapping():
            return _read([value], schema, label, problems)
        case "string", str() if value in schema.get("enum", [value]) and value.strip():
            return value
        case "boolean", bool():
            return value
        case "integer", int() | float() if _is_whole_within(value, schema):
            return int(value)
    shown = json.dumps(value, default=str, ensure_ascii=False)
    problems.append(f'"{label}" must be {expected(schema)}, not {shown:.60}, so it is ignored.')
    return None


def _is_whole_within(number: float, schema: Schema) -> bool:
    within = bool(schema["minimum"] <= number <= schema["maximum"])
    return within and not isinstance(number, bool) and number == int(number)


def expected(schema: Schema) -> str:
    """What a schema accepts, in words."""
    if "enum" in schema:
        return f"{', '.join(schema['enum'][:-1])} or {schema['enum'][-1]}"
    if schema["type"] == "integer":
        return f"a whole number from {schema['minimum']} to {schema['maximum']}"
    kinds = {"string": "text", "boolean": "true or false", "array": "a list", "object": "a table"}
    return kinds[schema["type"]]


def _folded(key: object) -> str:
    return str(key).lower().replace("-", "").replace("_", "")


def _suggestion(key: str, known: Schema) -> str:
    from difflib import get_close_matches

    close = get_close_matches(key, [name.replace("_", "-") for name in known], n=1)
    return f' Did you mean "{close[0]}"?' if close else ""


def _for_editors(schema: Schema) -> Schema:
    renamed = dict(schema)
    if "items" in schema:
        renamed["items"] = _for_editors(schema["items"])
    if "properties" in schema:
        members = schema["properties"].items()
        renamed["properties"] = {editor_key(name): _for_editors(part) for name, part in members}
        renamed["additionalProperties"] = False
    return renamed
