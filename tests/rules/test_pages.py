import re

import pytest

from leadr.findings import CODES
from leadr.rule_pages import headline, page_path, why


@pytest.mark.parametrize("code", CODES)
def test_each_rule_has_a_page_with_a_before_and_an_after(code):
    page = page_path(code).read_text(encoding="utf-8")
    before, after = re.findall(r"```markdown\n(.*?)```", page, re.DOTALL)
    assert page.startswith(f"# {code}\n")
    assert before != after
    assert headline(code).count(".") == 1
    assert not why(code).startswith("#")
