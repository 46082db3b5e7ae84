import re
import tomllib
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leadr.settings import Settings, json_schema, read_layer

MANUAL = (Path(__file__).parents[1] / "docs" / "settings.md").read_text(encoding="utf-8")


def read(raw):
    layer, warnings = read_layer(raw, "here")
    return Settings().updated(layer), warnings


@pytest.mark.parametrize("key", ["debounceMs", "debounce-ms", "debounce_ms"])
def test_every_spelling_of_a_key_is_the_same_setting(key):
    assert read({key: 0}) == (Settings(debounce_ms=0), [])


@pytest.mark.parametrize("raw", [None, {}, {"model": None}, {"rules": {"misplaced": None}}])
def test_null_leaves_the_default(raw):
    assert read(raw) == (Settings(), [])


def test_a_rule_is_set_nested_or_dotted_and_leaves_the_others():
    found, warnings = read({"rules": {"misplaced": "off"}, "rules.off-topic": "error"})
    assert warnings == []
    assert not found.is_on("misplaced")
    assert (found.severity("off-topic"), found.severity("repetition")) == ("error", "information")


@pytest.mark.parametrize(
    ("raw", "warning"),
    [
        (
            {"sensitivity": "loud"},
            '"sensitivity" must be low, normal or high, not "loud", so it is ignored.',
        ),
        (
            {"debounceMs": True},
            '"debounceMs" must be a whole number from 0 to 600000, not true, so it is ignored.',
        ),
        ({"model": 3}, '"model" must be text, not 3, so it is ignored.'),
        ({"exclude": [7]}, '"exclude" must be text, not 7, so it is ignored.'),
        ({"rules": ["misplaced"]}, '"rules" must be a table, not ["misplaced"], so it is ignored.'),
        ({"sensitivty": "low"}, 'unknown setting "sensitivty". Did you mean "sensitivity"?'),
        ({"rules": {"spelling": "off"}}, 'unknown setting "rules.spelling".'),
        ({"overrides": [{"model": "paper"}]}, '"overrides" needs "paths", so it is ignored.'),
    ],
)
def test_a_fault_gives_one_warning_that_names_it_and_the_rest_applies(raw, warning):
    assert read({**raw, "cache": False}) == (Settings(cache=False), [f"here: {warning}"])


def test_the_keys_of_an_editors_plug_in_are_not_ours_to_warn_of():
    assert read({"trace": {"server": "verbose"}, "serverPath": "x"}) == (Settings(), [])


@pytest.mark.parametrize(
    ("fail_on", "failing"),
    [
        ("any", ["off-topic", "misplaced", "repetition"]),
        ("never", []),
        ("error", ["off-topic"]),
        ("warning", ["off-topic", "misplaced"]),
        (["error", "repetition"], ["off-topic", "repetition"]),
    ],
)
def test_what_fails_a_run(fail_on, failing):
    found, _ = read({"failOn": fail_on, "rules": {"off-topic": "error", "misplaced": "warning"}})
    assert list(filter(found.fails_on, ["off-topic", "misplaced", "repetition"])) == failing


KEYS = st.sampled_from([*json_schema()["properties"], "paths", "misplaced", "rules.x", "."])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "off", "low"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_any_json_gives_settings_that_read_back_cleanly(raw):
    found, _ = read(raw)
    assert read(vars(found)) == (found, [])


def test_the_schema_accepts_its_own_defaults_and_they_are_the_real_ones():
    schema = json_schema()
    defaults = {key: part["default"] for key, part in schema["properties"].items()}
    jsonschema.validate(defaults, schema)
    assert read(defaults) == (Settings(), [])


def test_the_manual_lists_each_setting_with_its_default_and_description():
    rows = re.findall(r"^\| `(.+?)` \| `leadr\.(.+?)` \| (.+?) \| (.+) \|$", MANUAL, re.MULTILINE)
    properties = json_schema()["properties"]
    assert [(key, text) for _, key, _, text in rows] == [
        (key, part["description"]) for key, part in properties.items()
    ]
    for name, key, default, _ in rows:
        if key != "rules":
            table = tomllib.loads(f"{name} = {default.strip('`')}")
            assert read(table) == (Settings(), [])


def test_the_manuals_examples_give_no_warning():
    examples = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    assert examples
    for example in examples:
        table = tomllib.loads(example)
        table = table.get("tool", {}).get("leadr", table)
        table.pop("version", None)
        assert read(table)[1] == []
