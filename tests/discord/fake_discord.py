"""A loopback stand-in for Discord's REST API, written from its documentation."""

import itertools
import json
import threading
import time
from collections import defaultdict
from datetime import timedelta
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.scheduler.helpers import START_TIME

TOKEN, BOT_ID, CLUB_ID, GUILD_ID = "bot.token-for_tests", "900", "800", "700"
READ_HISTORY = 1 << 16


class FakeDiscord:
    """`post_faults` lists the faults of the next posts. A user's direct channel has their id followed by a zero."""

    def __init__(self):
        self.messages, self.files, self.nonces = defaultdict(list), {}, {}
        self.now, self.is_down, self.closed_user_ids, self.post_faults = START_TIME, False, set(), []
        self.denied_permissions, self.resume_time, self.opened_user_ids = 0, 0, []
        self.role_permissions = 100352
        self._ids = itertools.count(1000)
        self.server = HTTPServer(("127.0.0.1", 0), _Handler)
        self.server.discord, self.url = self, f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def add_message(self, user_id, content, *, channel_id=None, files=None):
        self.now += timedelta(seconds=1)
        self.files |= files or {}
        message = {
            "id": str(next(self._ids)),
            "author": {"id": user_id, "username": "ann", "bot": user_id == BOT_ID},
            "content": content,
            "timestamp": self.now.isoformat(),
            "edited_timestamp": None,
            "attachments": [
                {"filename": name, "size": len(data), "url": f"{self.url}/cdn/{name}"}
                for name, data in (files or {}).items()
            ],
        }
        self.messages[channel_id or f"{user_id}0"].append(message)
        return message

    def mention_bot(self, user_id, text, **options):
        return self.add_message(user_id, f"<@{BOT_ID}> {text}", channel_id=CLUB_ID, **options)

    def edit_message(self, message, content):
        self.now += timedelta(seconds=1)
        message |= {"content": content, "edited_timestamp": self.now.isoformat()}

    def list_bot_texts(self, user_id=None):
        """Return what the bot has sent to `user_id`, or posted in the club's channel if it is None."""
        messages = self.messages[f"{user_id}0" if user_id else CLUB_ID]
        return [message["content"] for message in messages if message["author"]["id"] == BOT_ID]

    def handle_request(self, method, path, query, payload, files):
        match method, *path.strip("/").split("/"):
            case "GET", "users", "@me":
                return 200, {"id": BOT_ID, "username": "Fasti", "bot": True}
            case "GET", "applications", "@me":
                return 200, {"id": BOT_ID, "owner": {"id": "19"}}
            case "POST", "users", "@me", "channels":
                self.opened_user_ids.append(payload["recipient_id"])
                return 200, {"id": f"{payload['recipient_id']}0"}
            case "GET", "channels", channel_id if channel_id == CLUB_ID:
                overwrite = {"id": GUILD_ID, "type": 0, "allow": "0", "deny": str(self.denied_permissions)}
                last_id = self.messages[CLUB_ID][-1]["id"] if self.messages[CLUB_ID] else None
                return 200, {"guild_id": GUILD_ID, "last_message_id": last_id, "permission_overwrites": [overwrite]}
            case "GET", "guilds", _, "members", _:
                return 200, {"roles": ["701"]}
            case "GET", "guilds", _, "roles":
                bot_role = {"id": "701", "permissions": str(self.role_permissions)}
                return 200, [{"id": GUILD_ID, "permissions": "1024"}, bot_role]
            case "GET", "channels", channel_id, "messages":
                if channel_id == CLUB_ID and self.denied_permissions & READ_HISTORY:
                    return 200, []
                before_id = int(query.get("before", 1 << 63))
                messages = [message for message in self.messages[channel_id] if int(message["id"]) < before_id]
                return 200, messages[::-1][: min(100, int(query.get("limit", 50)))]
            case "POST", "channels", channel_id, "messages":
                return self._create_message(channel_id, payload, files)
        return 404, {"code": 10003}

    def _create_message(self, channel_id, payload, files):
        if len(payload["content"]) > 2000 or len(payload["nonce"]) > 25 or payload["allowed_mentions"]["parse"]:
            return 400, {"code": 50035}
        if channel_id[:-1] in self.closed_user_ids:
            return 403, {"code": 50007}
        if time.monotonic() < self.resume_time:
            return 401, {"code": 0}  # Stricter than Discord, so that ignoring `retry_after` fails a test.
        fault = self.post_faults.pop(0) if self.post_faults else None
        if isinstance(fault, int):
            return fault, b"<html>Blocked</html>"
        if fault in ("rate limit", "rate limit without JSON"):
            self.resume_time = time.monotonic() + 0.1
            return 429, {"retry_after": 0.1, "global": False} if fault == "rate limit" else b"Too many requests"
        if not (payload["enforce_nonce"] and payload["nonce"] in self.nonces):
            message = self.add_message(BOT_ID, payload["content"].strip(), channel_id=channel_id, files=files)
            self.nonces[payload["nonce"]] = message
        return (502, {}) if fault == "response lost" else (200, self.nonces[payload["nonce"]])


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        discord, url, payload, files = self.server.discord, urlsplit(self.path), None, {}
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.headers.get_content_maintype() == "multipart":
            header = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
            parts = message_from_bytes(header + body, policy=policy.default).iter_parts()
            files = {part.get_filename(): part.get_payload(decode=True) for part in parts}
            body = files.pop(None)
        if body:
            payload = json.loads(body)
        if discord.is_down:
            status, data = 503, b"upstream error"
        elif url.path.startswith("/cdn/"):
            status, data = (400, b"") if self.headers["Authorization"] else (200, discord.files[url.path[5:]])
        elif self.headers["Authorization"] != f"Bot {TOKEN}":
            status, data = 401, {"code": 0}
        else:
            status, data = discord.handle_request(self.command, url.path, dict(parse_qsl(url.query)), payload, files)
        self.send_response(status)
        if status == 429:
            self.send_header("Retry-After", "0.1")
        self.end_headers()
        self.wfile.write(data if isinstance(data, bytes) else json.dumps(data).encode())

    def do_POST(self):
        self.do_GET()

    def log_message(self, *arguments):
        pass
