"""Findings as a SARIF 2.1.0 log, which code-scanning services read."""

import hashlib
import os
import re
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import quote

from leadr import __version__
from leadr.cli import terminal
from leadr.cli.frames import Shown
from leadr.findings import CODES, Code
from leadr.report import Located
from leadr.rule_pages import headline, page_path
from leadr.workspace.config import absolute
from leadr.workspace.dismissals import content_of

Json = dict[str, Any]

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "information": "note", "hint": "note"}


def sarif_log(shown: list[Shown], errors: list[str]) -> Json:
    seen: Counter[tuple[str, str]] = Counter()
    results = []
    for one in shown:
        content = repr(content_of(one.finding.code, one.finding.text)).encode()
        digest = hashlib.sha256(content).hexdigest()[:16]
        seen[one.source.name, digest] += 1
        results.append(_result(one, f"{digest}:{seen[one.source.name, digest]}"))
    notifications = [{"level": "error", "message": _message(error)} for error in errors]
    driver = {"name": "leadr", "version": __version__, "rules": [_rule(code) for code in CODES]}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {"executionSuccessful": not errors, "toolExecutionNotifications": notifications}
        ],
        "results": results,
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(code: Code) -> Json:
    page = page_path(code).read_text(encoding="utf-8")
    return {
        "id": code,
        "shortDescription": {"text": headline(code)},
        "fullDescription": {"text": headline(code)},
        "help": {"text": page, "markdown": page},
        "defaultConfiguration": {"level": "note"},
    }


def _result(one: Shown, fingerprint: str) -> Json:
    finding, name = one.finding, one.source.name
    result = {
        "ruleId": finding.code,
        "ruleIndex": CODES.index(finding.code),
        "level": _LEVELS[one.severity],
        "rank": round(100 * finding.confidence, 1),
        "message": _message(finding.message),
        "locations": [_location(name, finding)],
        "partialFingerprints": {"leadrContent/v1": fingerprint},
    }
    if other := finding.related:
        related = _location(name, other) | {"id": 1, "message": _message(other.message)}
        result["relatedLocations"] = [related]
    return result


def _location(name: str, place: Located) -> Json:
    path = terminal.nearby(absolute(Path(name)))
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _message(text: str) -> Json:
    """Brackets would make a link, and braces a placeholder."""
    return {"text": re.sub(r"[\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}
