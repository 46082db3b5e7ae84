"""Source -> document -> predictions -> findings, keeping what an edit did not touch."""

from dataclasses import dataclass

from leadr.document import Document
from leadr.findings import Finding, Fix, Sensitivity
from leadr.language import is_english
from leadr.model.bundle import Bundle
from leadr.model.encoder import Progress
from leadr.model.predictor import Predictor
from leadr.parsing import Parser
from leadr.predictions import Predictions
from leadr.rules import find_all, fixes_for
from leadr.rules.evidence import Evidence
from leadr.rules.section_break import TopicChange, topic_changes
from leadr.suppression import unsuppressed

NOT_ENGLISH = "leadr reads English only, so it has no findings for this document."


@dataclass(frozen=True)
class Analysis:
    document: Document
    # None if the text is not English, and `notice` then says so.
    predictions: Predictions | None
    # In document order, less those that the text's own comments switch off.
    findings: tuple[Finding, ...]
    # Where detected sections start, at `normal` sensitivity and whatever is switched off.
    topic_changes: tuple[TopicChange, ...]
    bundle: Bundle
    notice: str | None = None

    def fixes(self, finding: Finding) -> list[Fix]:
        """Made on request, as typing should not pay for fixes that nobody opens."""
        return fixes_for(self.document, finding, self.bundle.rarity)


class Analyzer:
    """Analyses successive versions of one document, from one thread at a time.

    The result depends on the arguments alone. Earlier versions only make it faster.
    """

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self._parser = Parser()
        self._predictor = Predictor(bundle)

    def analyze(
        self,
        source: str,
        format: str = "markdown",
        sensitivity: Sensitivity = "normal",
        progress: Progress | None = None,
        root: str = "",
    ) -> Analysis:
        """`progress` hears of sentences encoded. It may raise to cancel: what is done is kept.

        `root` is the source of the LaTeX file that includes this one and defines its macros.
        """
        document = self._parser.parse(source, format, root)
        if not is_english(document):
            return Analysis(document, None, (), (), self._bundle, NOT_ENGLISH)
        predictions = self._predictor.predict(document, progress)
        evidence = Evidence(
            document, predictions, self._predictor, self._bundle.manifest, sensitivity
        )
        findings = unsuppressed(document, find_all(evidence))
        return Analysis(
            document, predictions, tuple(findings), topic_changes(evidence), self._bundle
        )
