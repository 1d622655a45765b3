"""The calls that Fasti makes to Discord's REST API, with retries and rate limits. No error contains the token."""

import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib.metadata import version
from typing import Any

import httpx
from pydantic import AwareDatetime, BaseModel

from journal.discord.config import TOKEN_VARIABLE
from journal.inbox.channel import ChannelError

API_VARIABLE = "FASTI_DISCORD_API"
DEFAULT_API_URL = "https://discord.com/api/v10"
PAGE_SIZE = 100
MAX_ATTEMPTS = 3
"""The maximum number of attempts for a request that gets no valid response, or a server error."""
MAX_RATE_LIMIT_SECONDS = 60
"""The longest total wait for one request. Above it, the request is left to a later run."""
RETRY_DELAY_SECONDS = 0.5

_TIMEOUT_SECONDS = 30
_SUPPRESS_EMBEDS_FLAG = 1 << 2

_resume_times: dict[str, float] = {}
"""The monotonic time at which each rate limit ends, by method and URL, or by base URL if it is global. It persists
between the runs of one process.
"""


class User(BaseModel):
    id: str
    username: str = ""
    bot: bool = False


class Attachment(BaseModel):
    filename: str
    url: str
    size: int = 0
    content_type: str = ""


class Message(BaseModel):
    id: int
    author: User
    timestamp: AwareDatetime
    edited_timestamp: AwareDatetime | None = None
    type: int = 0
    content: str = ""
    attachments: list[Attachment] = []


class RequestRefusedError(ChannelError):
    """Raised when Discord answers a request with a 4xx `status` other than 401 or 429. `code` is its JSON error code,
    or 0.
    """

    def __init__(self, status: int, code: int) -> None:
        hint = " The bot lacks a permission. The desk's Discord page says which." * (code in (50001, 50013))
        super().__init__(f"Discord refused the request (HTTP {status}, code {code}).{hint}")
        self.status, self.code = status, code


class DiscordClient:
    def __init__(self, http_client: httpx.Client, token: str) -> None:
        self._http_client, self._headers = http_client, {"Authorization": f"Bot {token}"}
        self._api_url = (os.environ.get(API_VARIABLE) or DEFAULT_API_URL).rstrip("/")

    @cached_property
    def bot_user(self) -> User:
        return User.model_validate(self.get_json("/users/@me"))

    def get_json(self, path: str, **parameters: int) -> Any:
        return self._send_request("GET", path, params=parameters)

    def open_direct_channel(self, user_id: str) -> str:
        return str(self._send_request("POST", "/users/@me/channels", json={"recipient_id": user_id})["id"])

    def iter_message_pages(self, channel_id: str) -> Iterator[list[Message]]:
        """Request and yield the messages of `channel_id` in pages of up to `PAGE_SIZE`, newest first. The last page may
        be empty. Raise `ChannelError` if a request fails.
        """
        parameters = {"limit": PAGE_SIZE}
        while True:
            data = self.get_json(f"/channels/{channel_id}/messages", **parameters)
            page = list(map(Message.model_validate, data or ()))  # The API may answer null.
            yield page
            if len(page) < PAGE_SIZE:
                return
            parameters["before"] = page[-1].id

    def create_message(self, channel_id: str, content: str, nonce: str, image: bytes = b"") -> None:
        """Post `content` in `channel_id`, with mentions and embeds suppressed, and attach the PNG `image` unless it is
        empty. Raise `ChannelError` if the request fails.

        Discord discards a repeat of `nonce` within a few minutes.
        """
        path = f"/channels/{channel_id}/messages"
        payload: dict[str, object] = {"content": content, "nonce": nonce, "enforce_nonce": True}
        payload |= {"allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS_FLAG}
        if not image:
            self._send_request("POST", path, json=payload)
            return
        payload["attachments"] = [{"id": "0", "filename": "map.png"}]
        files = {"files[0]": ("map.png", image, "image/png")}
        self._send_request("POST", path, data={"payload_json": json.dumps(payload)}, files=files)

    def download_attachment(self, attachment: Attachment) -> bytes | None:
        """Download and return the content of `attachment`, or None if the host answers 404. Raise `ChannelError` on any
        other failure. The token is not sent to the attachment's host.
        """
        try:
            response = self._http_client.get(attachment.url, follow_redirects=True)
            return None if response.status_code == httpx.codes.NOT_FOUND else response.raise_for_status().content
        except httpx.HTTPError as error:
            raise ChannelError(f"An attachment could not be fetched ({type(error).__name__}).") from None

    def _send_request(self, method: str, path: str, **options: Any) -> Any:
        url, failure_count = self._api_url + path, 0
        limit_key, deadline = f"{method} {url}", time.monotonic() + MAX_RATE_LIMIT_SECONDS
        while True:
            resume_time = max(_resume_times.get(key, 0) for key in (limit_key, self._api_url))
            if resume_time > deadline:
                raise ChannelError("Discord has asked the bot to slow down.")
            time.sleep(max(0, resume_time - time.monotonic()))
            try:
                response = self._http_client.request(method, url, headers=self._headers, **options)
                data = _parse_body(response)
            except (httpx.HTTPError, ValueError) as error:
                reason = type(error).__name__
            else:
                if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
                    resume_time = time.monotonic() + float(data.get("retry_after", MAX_RATE_LIMIT_SECONDS))
                    _resume_times[self._api_url if data.get("global") else limit_key] = resume_time
                    continue
                if response.headers.get("X-RateLimit-Remaining") == "0":
                    reset_seconds = float(response.headers.get("X-RateLimit-Reset-After", 0))
                    _resume_times[limit_key] = time.monotonic() + reset_seconds
                if response.is_success:
                    return data
                if response.status_code == httpx.codes.UNAUTHORIZED:
                    raise ChannelError("Discord does not accept the bot's token. Reset it, and give Fasti the new one.")
                if response.is_client_error:
                    raise RequestRefusedError(response.status_code, data.get("code", 0))
                reason = f"HTTP {response.status_code}"
            if (failure_count := failure_count + 1) == MAX_ATTEMPTS:
                raise ChannelError(f"Discord cannot be reached ({reason}).")
            time.sleep(RETRY_DELAY_SECONDS * failure_count)


def _parse_body(response: httpx.Response) -> Any:
    """Return the JSON body of `response`. For a 429 without one, return a body that describes a global limit of
    `Retry-After` seconds, and for any other error status an empty body. Raise `ValueError` if a successful response
    has invalid JSON.
    """
    if response.is_success:
        return response.json()
    with suppress(ValueError):
        if isinstance(data := response.json(), dict):
            return data
    if response.status_code != httpx.codes.TOO_MANY_REQUESTS:
        return {}
    return {"global": True, "retry_after": float(response.headers.get("Retry-After", MAX_RATE_LIMIT_SECONDS))}


@contextmanager
def open_client(token: str | None) -> Iterator[DiscordClient]:
    """Yield a client that uses `token`. Raise `ChannelError` if `token` is missing or malformed."""
    if not token:
        raise ChannelError(f"Give the bot's token on the desk's Discord page, or in the variable {TOKEN_VARIABLE}.")
    if not re.fullmatch(r"[!-~]+", token := token.strip().removeprefix("Bot ")):
        raise ChannelError("The bot's token has a space or an unusual character in it. Copy it again.")
    user_agent = f"DiscordBot (fasti-campaign, {version('fasti-campaign')})"
    with httpx.Client(headers={"User-Agent": user_agent}, timeout=_TIMEOUT_SECONDS) as http_client:
        yield DiscordClient(http_client, token)
