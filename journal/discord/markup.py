"""Conversion between plain text and the content of Discord messages."""

import re

MAX_CONTENT_LENGTH = 2000
"""The limit for one message. It is counted in UTF-16 code units, which is never less than Discord's count."""

_ESCAPE_PATTERN = re.compile(
    r"(?P<url>https?://[A-Za-z0-9._~:/?=&#%+-]+)|[\\*_~`|<>\[\]#]|^ *(?P<bullet>-)|(?P<number>^ *\d+)\.(?= )",
    re.MULTILINE,
)
_CODE_PATTERN = re.compile(r"```(?:(?:ya?ml|text|txt)?\n)?(.*?)```|(?<!\\)`([^`\n]+)`|\\([^\w\s]|_)", re.DOTALL)


def escape_markup(text: str) -> str:
    """Return `text` with Discord's formatting and mention syntax escaped, so that it is shown literally. URLs are left
    unchanged.
    """

    def escape_match(match: re.Match[str]) -> str:
        return match["url"] or f"{match[0][:-1]}\\{match[0][-1]}"

    return re.sub(r"@(?=everyone|here)", "@\u200b", _ESCAPE_PATTERN.sub(escape_match, text))


def remove_markup(content: str) -> str:
    """Return `content` without its code delimiters and backslash escapes."""
    return _CODE_PATTERN.sub(lambda match: match[match.lastindex or 0], content)


def split_content(content: str) -> list[str]:
    """Return `content` split into non-blank parts of at most `MAX_CONTENT_LENGTH`, at a line ending or a space where
    possible.
    """
    parts = []
    while content := content.strip("\n"):
        part = content[:MAX_CONTENT_LENGTH].encode("utf-16-le")[: 2 * MAX_CONTENT_LENGTH].decode("utf-16-le", "ignore")
        if part != content:
            part = part.rpartition("\n")[0] or part.rpartition(" ")[0] or part
            part = part[: len(part) - (len(part) - len(part.rstrip("\\"))) % 2]  # Keep each escape whole.
        parts.append(part)
        content = content[len(part) :]
    return [part for part in parts if part.strip()]
