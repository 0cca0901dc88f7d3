from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from app.views.archive.chronicle import markdown
from app.views.line import LogLine

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])
TEXTS = st.text("\\`*_[]()<>&|~#$!-+=:.;1a \t\n\r", min_size=1, max_size=30).filter(str.strip)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(TEXTS, st.sampled_from(["plain", "chat"]))
def test_any_text_reads_back_as_one_paragraph_of_the_same_words(text, tone):
    tokens = MARKDOWN.parse(markdown(LogLine(1, "x", text, tone, 0, None, (), False, None)))
    (inline,) = (token for token in tokens if token.type == "inline")

    assert {token.tag for token in tokens} - {"blockquote"} == {"p", ""}
    assert {child.type for child in inline.children} <= {"text", "hardbreak"}
    assert (
        "".join(child.content if child.type == "text" else " " for child in inline.children).split()
        == text.split()
    )
