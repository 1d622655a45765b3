"""Conversion of an HTML message to its visible text, with `>` before quoted lines."""

import re
from html.parser import HTMLParser

from journal.mail.mime.quotes import is_attribution

_BLOCK_TAGS = {
    "p",
    "div",
    "li",
    "tr",
    "ul",
    "ol",
    "table",
    "pre",
    "blockquote",
    "hr",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
}
_HIDDEN_TAGS = {"head", "title", "style", "script", "s", "del", "strike"}
_VOID_TAGS = {"br", "hr", "img", "meta", "link", "input", "col", "wbr", "base", "area"}
_QUOTE_CONTAINER_PATTERN = re.compile(
    r"yahoo_quoted|moz-forward-container|olk_src_body_section|mail-editor-reference-message"
)
_QUOTE_WRAPPER_PATTERN = re.compile(r"gmail_quote|protonmail_quote|zmail_extra")
"""Matches an element that wraps both a quotation and the inline replies between its parts."""
_CITATION_STYLE_PATTERN = re.compile(r"cite|quot|zmail|border-(left|inline-start)[\w-]*:(?! *(none|0))")
_INDENT_STYLE_PATTERN = re.compile(r"border: *(none|0)|margin[\w-]*:")
_HIDDEN_STYLE_PATTERN = re.compile(r"display: *none|line-through")
_MAX_TAG_SEARCH_DEPTH = 200


def parse_html(html: str) -> tuple[str, dict[str, int | None]]:
    """Return the text of `html`, and the line index of each inline image by content id. A quoted image has None."""
    extractor = _HtmlTextExtractor()
    extractor.feed(html.replace("<![", "<! ["))  # HTMLParser fails on Word's <![if ...]>
    extractor.close()
    return "\n".join(line.rstrip() for line in extractor.lines), extractor.image_lines


class _HtmlTextExtractor(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]
        self.image_lines: dict[str, int | None] = {}
        self._open_tags: list[tuple[str, frozenset[str]]] = []
        self._hidden_classes: set[str] = set()
        self._bullet = ""
        self._has_quoted = False

    @property
    def _is_quoting(self) -> bool:
        """Whether the current text is quoted. In a wrapper, text after the first blockquote is the sender's own."""
        return "quote" in self._active_flags or ("wrapper" in self._active_flags and not self._has_quoted)

    @property
    def _active_flags(self) -> frozenset[str]:
        return self._open_tags[-1][1] if self._open_tags else frozenset()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attribute_text = " ".join(
            value or "" for name, value in attrs if name in ("class", "style", "id", "type")
        ).lower()
        flags = {
            "quote": (tag == "blockquote" and self._is_quotation(attribute_text))
            or _QUOTE_CONTAINER_PATTERN.search(attribute_text),
            "wrapper": _QUOTE_WRAPPER_PATTERN.search(attribute_text),
            "unseen": tag in _HIDDEN_TAGS
            or _HIDDEN_STYLE_PATTERN.search(attribute_text)
            or self._hidden_classes.intersection(attribute_text.split()),
            "pre": tag == "pre" or re.search(r"white-space: *pre", attribute_text),
        }
        if tag == "br" or (tag in _BLOCK_TAGS and self.lines[-1]):
            self.lines.append("")
        if tag == "body":
            self.handle_endtag("head")
        elif tag == "li":
            self._bullet = "- "
        elif tag == "img" and (source := dict(attrs).get("src") or "").startswith("cid:"):
            self.image_lines[source[4:]] = None if self._is_quoting else len(self.lines) - 1
        if tag not in _VOID_TAGS:
            self._open_tags.append((tag, self._active_flags | {flag for flag, is_set in flags.items() if is_set}))

    def _is_quotation(self, attribute_text: str) -> bool:
        """Return whether a <blockquote> with `attribute_text` at the current position is a quotation, and not the
        borderless one that an editor uses for indentation.
        """
        preceding_lines = [line for line in self.lines[-4:] if line.strip()][-1:]
        is_introduced = "wrapper" in self._active_flags or any(map(is_attribution, preceding_lines))
        return bool(
            is_introduced
            or _CITATION_STYLE_PATTERN.search(attribute_text)
            or not _INDENT_STYLE_PATTERN.search(attribute_text)
        )

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCK_TAGS and self.lines[-1]:
            self.lines.append("")
        elif tag in ("td", "th"):
            self.handle_data(" ")
        if tag == "li":
            self._bullet = ""
        self._has_quoted |= tag == "blockquote" and "wrapper" in self._active_flags
        recent_tags = [name for name, _ in reversed(self._open_tags[-_MAX_TAG_SEARCH_DEPTH:])]
        if tag in recent_tags:
            del self._open_tags[-recent_tags.index(tag) - 1 :]

    def handle_data(self, data: str) -> None:
        if self._open_tags and self._open_tags[-1][0] == "style":
            rules = (rule.partition("{") for rule in data.lower().split("}"))
            strikethrough_selectors = [selector for selector, _, style in rules if "line-through" in style]
            self._hidden_classes |= {
                name for css_selector in strikethrough_selectors for name in re.findall(r"\.([\w-]+)", css_selector)
            }
        if "unseen" in self._active_flags:
            return
        if "pre" not in self._active_flags:
            data = re.sub(r"[ \t\r\n]+", " ", data)
            data = data if self.lines[-1] else data.lstrip(" ")
        for index, segment in enumerate(data.split("\n")):
            self.lines += [""] if index else []
            if segment and not self.lines[-1]:
                self.lines[-1], self._bullet = "> " * self._is_quoting + self._bullet, ""
            self.lines[-1] += segment
