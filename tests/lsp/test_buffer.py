import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types
from tests.lsp.editor import CODECS, position

from leadr.document import Span
from leadr.lsp.buffer import Buffer

# With the characters at which Python breaks a line and LSP does not.
TEXTS = st.text("ab é€🦉\r\n\r\n\x0b\x0c\x1c\x85\u2028\u2029\ud83d", max_size=12)


def places(text):
    return [at for at in range(len(text) + 1) if text[max(at - 1, 0) : at + 1] != "\r\n" or at == 0]


@pytest.mark.parametrize("encoding", CODECS)
@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(text=TEXTS, data=st.data())
def test_any_edits_leave_the_text_and_positions_as_the_client_has_them(encoding, text, data):
    buffer = Buffer(text, encoding)
    for inserted in data.draw(st.lists(TEXTS, max_size=4)):
        start, end = sorted(data.draw(st.sampled_from(places(text))) for _ in range(2))
        replaced = types.Range(
            *(types.Position(**position(text, at, encoding)) for at in (start, end))
        )
        buffer = buffer.changed(types.TextDocumentContentChangePartial(replaced, inserted))
        text = text[:start] + inserted + text[end:]

        assert buffer.text == text
        for at in places(text):
            expected = position(text, at, encoding)
            assert buffer.plain_range(Span(at, at))["start"] == expected
            assert buffer.offset(types.Position(**expected)) == at


@pytest.mark.parametrize(
    ("encoding", "line", "character", "offset"),
    [
        ("utf-16", 0, 99, 3),
        ("utf-8", 0, 99, 3),
        ("utf-32", 1, 99, 7),
        ("utf-16", 9, 0, 7),
        ("utf-16", 0, 2, 1),
        ("utf-8", 0, 4, 1),
    ],
)
def test_a_position_that_does_not_exist_means_the_one_before_it(encoding, line, character, offset):
    assert Buffer("a🦉b\r\ncd", encoding).offset(types.Position(line, character)) == offset


def test_a_byte_that_is_not_utf8_counts_as_one():
    text = b"caf\xe9 noir".decode(errors="surrogateescape")
    assert Buffer(text, "utf-8").offset(types.Position(0, 5)) == text.index("noir")
