"""What must hold of any parse, and short ways to look at one."""

from leadr.document import Kind
from leadr.parsing import Parser


def parse(source, format="markdown", root=""):
    document = Parser().parse(source, format, root)
    check_invariants(document)
    return document


def blocks(source, format="markdown", root=""):
    """Each block as "kind: first sentence | second sentence", with a heading's level as "h2"."""
    return [
        f"{f'h{block.level}' if block.level else block.kind}: "
        f"{' | '.join(sentence.text for sentence in block.sentences)}".removesuffix(": ")
        for block in parse(source, format, root).paragraphs
    ]


def texts(source, format="markdown"):
    return [sentence.text for sentence in parse(source, format).sentences]


def cuts(source, format="markdown"):
    """The source that each sentence's span covers."""
    document = parse(source, format)
    return [source[slice(*document.span_of(index))] for index in range(len(document.sentences))]


def check_invariants(document):
    source, position, count = document.source, 0, 0
    for block in document.paragraphs:
        assert position <= block.span.start < block.span.end <= len(source), "block out of order"
        assert not source[block.span.end - 1].isspace(), "block ends in space"
        assert block.first == count
        assert (block.kind is Kind.OPAQUE) == (not block.sentences), "sentences against kind"
        assert (block.kind is Kind.HEADING) == (block.level > 0), "level against kind"
        assert block.level >= 0
        assert block.kind is not Kind.HEADING or len(block.sentences) == 1
        inside = 0
        for sentence in block.sentences:
            start, end = sentence.span
            assert inside <= start < end <= block.span.end - block.span.start, "sentence astray"
            assert sentence.text == " ".join(sentence.text.split()) != ""
            cut = source[block.span.start + start : block.span.start + end]
            assert cut == cut.strip(), "sentence has space at its edge"
            sentence.text.encode()
            inside = end
        position, count = block.span.end, count + len(block.sentences)
    assert count == len(document.sentences)
    covered = [index for section in document.sections for index in section.paragraphs]
    assert covered == list(range(len(document.paragraphs)))
    position = 0
    for comment in document.comments:
        assert position <= comment.span.start < comment.span.end <= len(source), "comment astray"
        position = comment.span.end
