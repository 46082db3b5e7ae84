"""Writing the comment that silences a finding."""

from leadr.document import Document
from leadr.editing.extents import insertion, is_inside_list
from leadr.editing.safety import checked
from leadr.findings import Edit, Finding
from leadr.formats import format_named


def ignore_finding(document: Document, finding: Finding) -> tuple[Edit, ...] | None:
    """Puts `leadr: ignore CODE` above the finding's paragraph."""
    paragraph = document.paragraph_index(finding.subject.start)
    if is_inside_list(document, paragraph):
        return None
    comment = format_named(document.format).comment(f"leadr: ignore {finding.code}")
    edit = insertion(document, paragraph, comment)
    return checked(document, [edit]) if edit else None
