"""A document's findings as located data, from the cache if its text was checked before."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING

from leadr.findings import Code
from leadr.model.location import bundle_folder
from leadr.model.manifest import FILE_NAME
from leadr.report import Located, Related
from leadr.suppression import opts_out
from leadr.workspace import cache
from leadr.workspace.dismissals import content_of
from leadr.workspace.sources import Source

if TYPE_CHECKING:
    from leadr.analysis import Analysis


@dataclass(frozen=True, slots=True)
class Flagged(Located):
    """A `report.Finding` without its fixes, which a check does not pay for."""

    code: Code
    message: str
    text: str
    confidence: float
    related: Related | None


@dataclass(frozen=True)
class Checked:
    words: int
    # Before any rule is turned off or any finding dismissed, so that those need no new analysis.
    findings: tuple[Flagged, ...]
    notice: str | None

    def without(self, earlier: Iterable[Flagged]) -> "Checked":
        """Less the findings that an earlier version had too, wherever they stood in it."""
        known = Counter(content_of(finding.code, finding.text) for finding in earlier)
        new = []
        for finding in self.findings:
            content = content_of(finding.code, finding.text)
            known[content] -= 1
            if known[content] < 0:
                new.append(finding)
        return replace(self, findings=tuple(new))


def check(source: Source) -> Checked:
    """With an earlier version, only what is new. Sentences that both have are encoded once."""
    now = _check_text(source, source.read())
    if source.earlier and now.findings:
        return now.without(_check_text(source, source.earlier).findings)
    return now


def recall(source: Source) -> Checked | None:
    """What `check` would return, if that is known without the model."""
    key = None if source.earlier else _key(source, source.read())
    return _load(key) if key else None


def checked(analysis: "Analysis") -> Checked:
    position = analysis.document.lines.position
    findings = []
    for found in analysis.findings:
        related = None
        if other := found.related:
            related = Related(*position(other.span.start), *position(other.span.end), other.message)
        where = *position(found.span.start), *position(found.span.end)
        confidence = round(float(found.confidence), 5)
        findings.append(Flagged(*where, found.code, found.message, found.text, confidence, related))
    notice = None if analysis.notice and opts_out(analysis.document) else analysis.notice
    return Checked(analysis.document.words, tuple(findings), notice)


def _check_text(source: Source, text: str) -> Checked:
    key = _key(source, text)
    if key and (known := _load(key)):
        return known
    result = checked(source.analyze(text))
    if key:
        cache.store(key, asdict(result))
    return result


def _load(key: str) -> Checked | None:
    stored = cache.load(key)
    if stored is None:
        return None
    findings = tuple(
        Flagged(**fields | {"related": fields["related"] and Related(**fields["related"])})
        for fields in stored["findings"]
    )
    return Checked(stored["words"], findings, stored["notice"])


def _key(source: Source, text: str) -> str | None:
    settings = source.config.settings
    bundle = settings.cache and _bundle_state(settings.model)
    if not bundle:
        return None
    return cache.key_of(bundle, settings.sensitivity, source.markup, source.macros(text), text)


def _bundle_state(model: str) -> str | None:
    """The manifest has every file's checksum. Their times are here so that damage is noticed."""
    folder = bundle_folder(model)
    try:
        stats = sorted((file.name, file.stat()) for file in folder.iterdir())
        files = [(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats]
        return repr([(folder / FILE_NAME).read_bytes(), files])
    except OSError:
        # Loading the bundle names the fault.
        return None
