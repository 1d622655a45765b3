"""Loopback stand-ins for GitHub and Neocities, written from their API references, and an in-memory keyring."""

import base64
import hashlib
import mimetypes
import os
import subprocess
from contextlib import contextmanager
from threading import Thread

from flask import Flask, Response, abort, request, send_from_directory
from keyring.backend import KeyringBackend
from nacl.public import PrivateKey, SealedBox
from werkzeug.serving import make_server

from journal import api
from tests.mail.builders import run_git


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        super().__init__()
        self.passwords = {}

    def get_password(self, service, username):
        return self.passwords.get((service, username))

    def set_password(self, service, username, password):
        self.passwords[service, username] = password


@contextmanager
def serve_stand_in(stand_in):
    server = make_server("127.0.0.1", 0, stand_in.app, threaded=True)
    stand_in.url = f"http://127.0.0.1:{server.port}"
    Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield stand_in
    finally:
        server.shutdown()


class FakeNeocities:
    key = "0123456789abcdef0123456789abcdef"

    def __init__(self):
        self.files, self.uploaded_paths, self.dropped_paths = {"index.html": b"Welcome"}, [], set()
        self.is_supporter, self.last_updated, self.is_down = False, None, False
        self.app = Flask(__name__)
        self.app.add_url_rule("/api/<endpoint>", view_func=self.handle_request, methods=["GET", "POST"])
        self.app.add_url_rule("/club/<path:path>", view_func=self.serve_file)

    @property
    def environment(self):
        return {"FASTI_NEOCITIES_URL": self.url, "FASTI_NEOCITIES_SITE_URL": self.url + "/{}/"}

    def serve_file(self, path):
        return Response(self.files.get(path) or abort(404), mimetype=mimetypes.guess_type(path)[0])

    def handle_request(self, endpoint):
        if self.is_down:
            abort(503)
        if request.headers.get("Authorization") != f"Bearer {self.key}":
            return {"result": "error", "error_type": "invalid_auth", "message": "invalid credentials"}, 403
        match request.method, endpoint:
            case "GET", "info":
                info = {"sitename": "club", "supporter": self.is_supporter, "last_updated": self.last_updated}
                return {"result": "success", "info": info | {"domain": None}}
            case "GET", "list":
                files = [
                    {"path": path, "sha1_hash": hashlib.sha1(data).hexdigest()} for path, data in self.files.items()
                ]
                return {"result": "success", "files": [{"path": "turns", "is_directory": True}, *files]}
            case "POST", "upload":
                if not self.is_supporter and any(path.endswith(".ics") for path in request.files):
                    return {"result": "error", "error_type": "invalid_file_type", "message": "not allowed"}, 400
                self.files |= {
                    path: file.read() for path, file in request.files.items() if path not in self.dropped_paths
                }
                self.uploaded_paths += request.files
                self.last_updated = "Fri, 08 Jan 2027 18:00:00 -0000"
            case "POST", "delete":
                for path in request.form.getlist("filenames[]"):
                    del self.files[path]
            case _:
                abort(404)
        return {"result": "success"}


class FakeGitHubHost:
    """The setup endpoints, git over HTTP, and a Pages site that is built from the last push when it is requested."""

    key = "ghp_tokenOfTheUmpire0123456789"

    def __init__(self, directory):
        self.directory, self.scopes, self.is_down = directory, "repo, workflow", False
        self.pages, self.secrets, self.private_key = {}, {}, PrivateKey.generate()
        self.app = Flask(__name__)
        self.app.add_url_rule("/api/<path:path>", view_func=self.handle_request, methods=["GET", "POST", "PUT"])
        self.app.add_url_rule("/ann/<path:path>", view_func=self.serve_git, methods=["GET", "POST"])
        self.app.add_url_rule("/pages/<name>/<path:path>", view_func=self.serve_page)

    @property
    def environment(self):
        return {"GITHUB_API_URL": f"{self.url}/api", "GITHUB_SERVER_URL": self.url}

    def handle_request(self, path):
        if request.headers.get("Authorization") != f"Bearer {self.key}":
            return {"message": "Bad credentials"}, 401
        match request.method, *path.split("/"):
            case "GET", "user":
                return {"login": "ann"}, {"X-OAuth-Scopes": self.scopes}
            case "POST", "user", "repos":
                return self.create_repository(request.json["name"])
            case "GET", "repos", "ann", name, "pages" if name in self.pages:
                return self.pages[name]
            case "POST", "repos", "ann", name, "pages":
                self.pages[name] = {"html_url": f"{self.url}/pages/{name}/", **request.json}
                return self.pages[name], 201
            case "GET", "repos", "ann", _:
                return {"private": False, "owner": {"type": "User"}}
            case "GET", "repos", "ann", _, "actions", "secrets", "public-key":
                return {"key_id": "7", "key": base64.b64encode(bytes(self.private_key.public_key)).decode()}
            case "PUT", "repos", "ann", _, "actions", "secrets", name if request.json["key_id"] == "7":
                ciphertext = base64.b64decode(request.json["encrypted_value"])
                self.secrets[name] = SealedBox(self.private_key).decrypt(ciphertext).decode()
                return {}, 201
        return {"message": "Not Found"}, 404

    def create_repository(self, name):
        if (self.directory / f"{name}.git").exists():
            errors = [{"field": "name", "message": "name already exists on this account"}]
            return {"message": "Repository creation failed.", "errors": errors}, 422
        run_git(self.directory, "init", "-q", "--bare", "--initial-branch=main", f"{name}.git")
        return {"full_name": f"ann/{name}"}, 201

    def serve_git(self, path):
        if self.is_down:
            abort(503)
        if not request.authorization or request.authorization.password != self.key:
            return "", 401, {"WWW-Authenticate": 'Basic realm="GitHub"'}
        environment = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.directory),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "ann",
            "PATH_INFO": f"/{path}",
            "REQUEST_METHOD": request.method,
            "QUERY_STRING": request.query_string.decode(),
            "CONTENT_TYPE": request.content_type or "",
        }
        process = subprocess.run(
            ["git", "http-backend"], input=request.get_data(), env=environment, capture_output=True
        )
        head, _, body = process.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return Response(body, headers.pop("Status", "200 OK"), headers)

    def serve_page(self, name, path):
        if self.pages.get(name, {}).get("build_type") != "workflow":
            abort(404)
        commit = run_git(self.directory / f"{name}.git", "rev-parse", "main").decode().strip()
        if not (clone_directory := self.directory / commit).exists():
            run_git(self.directory, "clone", "-q", f"{name}.git", commit)
            api.build(clone_directory)
        return send_from_directory(clone_directory / "site", path)
