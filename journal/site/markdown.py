"""Rendering of a story's GitHub Flavored Markdown for a page. Raw HTML is escaped, and nothing is loaded from another
host.
"""

import hashlib
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.gfm import gfm_plugin

_EXTERNAL_URL_PREFIXES = ("http://", "https://", "mailto:")
_MAX_PARAGRAPH_LENGTH = 5000
"""The length above which a paragraph is parsed in chunks, because parsing time is superlinear in its length."""
_MAX_LINK_LENGTH = 2000
"""The maximum length of a URL or title. One link definition can be referenced any number of times."""


class ImageReference(NamedTuple):
    """The URL and size with which a page references a photograph."""

    url: str
    width: int
    height: int


type ImageResolver = Callable[[str, bool], ImageReference | None]
"""A function that takes a file name and whether the text embeds it instead of linking to it, and returns the image or
None.
"""


def render_markdown(text: str, resolve_image: ImageResolver = lambda name, is_embedded: None) -> Markup:
    """Return the Markdown `text` as HTML, with headings demoted by two levels.

    An external image becomes a link. A link or image that is neither external nor found by `resolve_image` becomes
    text.
    """
    parser_environment = {"docId": hashlib.sha256(text.encode(errors="replace")).hexdigest()[:6]}  # For footnote ids.
    tokens = _PARSER.parse(text, parser_environment)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
        elif token.children:
            token.children = list(_sanitize_tokens(token.children, resolve_image))
    return Markup(_PARSER.renderer.render(tokens, _PARSER.options, parser_environment).strip())


def _sanitize_tokens(tokens: list[Token], resolve_image: ImageResolver) -> Iterator[Token]:
    is_in_link = False
    for token in tokens:
        if token.type == "image":
            yield from _convert_image_token(token, resolve_image, is_in_link)
        elif token.type == "link_open":
            if is_in_link := bool(href := _resolve_link_target(str(token.attrs["href"]), resolve_image)):
                yield _create_link_token(href, token)
        elif token.type == "link_close":
            yield from [token] if is_in_link else []
            is_in_link = False
        else:
            yield token.copy(tag="del") if token.tag == "s" else token


def _resolve_link_target(target: str, resolve_image: ImageResolver) -> str:
    if target.lower().startswith(_EXTERNAL_URL_PREFIXES):
        return target if len(target) <= _MAX_LINK_LENGTH else ""
    image = resolve_image(unquote(target[:_MAX_LINK_LENGTH]), False)
    return image.url if image else ""


def _create_link_token(href: str, source_token: Token) -> Token:
    return Token(
        "link_open", "a", 1, attrs={"href": href, "rel": "noopener noreferrer", **_get_title_attribute(source_token)}
    )


def _get_title_attribute(source_token: Token) -> dict[str, str]:
    return {"title": str(source_token.attrs["title"])[:_MAX_LINK_LENGTH]} if "title" in source_token.attrs else {}


def _convert_image_token(token: Token, resolve_image: ImageResolver, is_in_link: bool) -> list[Token]:
    target = str(token.attrs["src"])[:_MAX_LINK_LENGTH]
    alt_text = "".join(child.content for child in token.children or [])
    if target.lower().startswith(_EXTERNAL_URL_PREFIXES):
        text_token = Token("text", "", 0, content=alt_text or target)
        return (
            [text_token]
            if is_in_link
            else [_create_link_token(target, token), text_token, Token("link_close", "a", -1)]
        )
    if image := resolve_image(unquote(target), True):
        size = {"width": str(image.width), "height": str(image.height)}
        token.attrs = {"src": image.url, "alt": "", "loading": "lazy", **size, **_get_title_attribute(token)}
        return [token]
    return [Token("text", "", 0, content=alt_text)]


def _split_long_paragraphs(state: StateCore) -> None:
    state.tokens = [chunk for token in state.tokens for chunk in _split_inline_token(token)]


def _split_inline_token(token: Token) -> Iterator[Token]:
    text, start = token.content, 0
    while token.type == "inline" and len(text) - start > _MAX_PARAGRAPH_LENGTH:
        midpoint, end = start + _MAX_PARAGRAPH_LENGTH // 2, start + _MAX_PARAGRAPH_LENGTH
        split_offsets = (text.rfind(separator, midpoint, end) for separator in ("\n", ". ", " "))
        end = next((split_offset + 1 for split_offset in split_offsets if split_offset >= 0), end)
        yield token.copy(content=text[start:end], children=[])
        start = end
    yield token.copy(content=text[start:], children=[]) if start else token


class _StoryParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Return True for every `url`. `_sanitize_tokens` validates links later, and keeps a rejected one's text."""
        return True


_PARSER = _StoryParser("commonmark", {"html": False, "xhtmlOut": False}).use(gfm_plugin)
_PARSER.core.ruler.before("inline", "cut_long_paragraphs", _split_long_paragraphs)
