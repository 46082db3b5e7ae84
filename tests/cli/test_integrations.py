"""What other programs read: SARIF, GitHub's annotations and workflow, and the pre-commit hook."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from tests.lsp.texts import REPEATING
from tests.workspace.trees import commit, git, write

from leadr.formats import FORMATS

REPOSITORY = Path(__file__).parents[2]
SARIF_SCHEMA = REPOSITORY / ".tools/sarif/package/lib/schemas/sarif-2.1.0-rtm.5.json"
ACTIONLINT = shutil.which("actionlint") or shutil.which(
    "actionlint", path=REPOSITORY / ".tools/actionlint/bin"
)
HOOKS = (REPOSITORY / ".pre-commit-hooks.yaml").read_text()
DRAFTS = {"a b,c:é%.md": "Finally we rest. The soup\nis cold.\n"}


@pytest.mark.skipif(not SARIF_SCHEMA.exists(), reason="`make test` fetches the schema")
def test_sarif_is_valid_against_its_schema(project, leadr, planted):
    write(project, DRAFTS)
    log = json.loads(leadr("check . gone.md --format sarif").stdout)
    assert len(log["runs"][0]["results"]) == 2
    jsonschema.validate(log, json.loads(SARIF_SCHEMA.read_text(encoding="utf-8-sig")))


def test_sarif_locates_each_finding_and_recognises_it_after_an_edit(project, leadr, planted):
    write(project, DRAFTS)
    [run] = json.loads(leadr(f"check {project} gone.md --format sarif").stdout)["runs"]
    late, soup = run["results"]
    assert run["tool"]["driver"]["rules"][soup["ruleIndex"]]["id"] == soup["ruleId"] == "off-topic"
    assert soup["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b%2Cc%3A%C3%A9%25.md"},
        "region": {"startLine": 1, "startColumn": 18, "endLine": 2, "endColumn": 9},
    }
    assert late["relatedLocations"][0]["message"] == {"text": "It fits after this."}
    assert run["invocations"][0]["executionSuccessful"] is False
    write(project, dict.fromkeys(DRAFTS, "We dig.\n\nThe soup is cold.\n"))
    [moved] = json.loads(leadr("check --format sarif").stdout)["runs"][0]["results"]
    assert moved["partialFingerprints"] == soup["partialFingerprints"]


def test_annotations_are_escaped(project, leadr, planted):
    write(project, DRAFTS | {".leadr.toml": 'rules.off-topic = "warning"'})
    assert leadr("check . '1%\n::x.md' --format github").stdout.splitlines() == [
        "::notice title=leadr misplaced,file=a b%2Cc%3Aé%25.md,line=1,endLine=1,col=1,endColumn=17"
        "::This fits later.",
        "::warning title=leadr off-topic,file=a b%2Cc%3Aé%25.md,line=1,endLine=2"
        "::This does not belong.",
        "::error title=leadr::1%25%0A::x.md cannot be read: No such file or directory.",
        "2 findings in 1 file: 1 misplaced, 1 off-topic.",
    ]


@pytest.mark.skipif(not ACTIONLINT, reason="`make test` fetches actionlint")
def test_the_workflow_passes_actionlint():
    workflow = REPOSITORY / "docs/ci/github-workflow.yml"
    done = subprocess.run([ACTIONLINT, workflow], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_hook_covers_every_format_but_plain_text():
    pattern = re.search(r"files: (.*)", HOOKS)[1]
    for markup in FORMATS:
        for extension in markup.extensions:
            assert bool(re.search(pattern, f"a{extension.upper()}")) == (markup.name != "text")


def test_real_pre_commit_runs_the_hook(project, tmp_path):
    # The hook as it ships, but run from this environment, so that nothing is downloaded.
    hooks = tmp_path / "hooks"
    commit(write(hooks, {".pre-commit-hooks.yaml": HOOKS}))
    entry = {"id": "leadr", "language": "system", "args": ["--fail-on", "repetition"]}
    repo = {"repo": str(hooks), "rev": git(hooks, "rev-parse", "HEAD").strip(), "hooks": [entry]}
    config = json.dumps({"repos": [repo]})
    commit(write(project, {".pre-commit-config.yaml": config, "a.md": REPEATING, "a.py": ""}))
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PRE_COMMIT_HOME": str(tmp_path / "pre-commit"),
    }

    def run():
        command = [sys.executable, "-m", "pre_commit", "run", "--all-files"]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    failed = run()
    assert failed.returncode == 1
    assert re.search(r"^a\.md:\d+:\d+: repetition: ", failed.stdout, re.MULTILINE)
    write(project, {".leadr.toml": 'exclude = ["a.md"]'})
    assert run().returncode == 0
