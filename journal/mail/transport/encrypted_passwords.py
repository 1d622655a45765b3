"""Mail passwords of a service on a Linux computer with no keyring, encrypted by `systemd-creds` for the user."""

import os
import shutil
import subprocess
from pathlib import Path

import platformdirs

DIRECTORY_VARIABLE = "FASTI_ENCRYPTED_PASSWORDS"
"""The environment variable that gives a service the directory of its encrypted passwords."""

_TIMEOUT_SECONDS = 60


def get_directory(service_name: str) -> Path:
    return platformdirs.user_data_path("fasti", appauthor=False) / "services" / service_name


def save_password(service_name: str, protocol: str, password: str) -> bool:
    """Encrypt and store the `protocol` `password` of the service `service_name`, and return whether that succeeded.

    It fails if systemd cannot encrypt it, as before version 256.
    """
    if (ciphertext := _run_systemd_creds("encrypt", protocol, password.encode())) is None:
        return False
    (directory := get_directory(service_name)).mkdir(mode=0o700, parents=True, exist_ok=True)
    (directory / f"{protocol}.cred").write_bytes(ciphertext)
    return True


def load_password(protocol: str) -> str | None:
    """Return the decrypted password for `protocol`, or None if this process is not a service that has one or decryption
    fails.
    """
    directory = os.environ.get(DIRECTORY_VARIABLE)
    if not directory or not (path := Path(directory, f"{protocol}.cred")).is_file():
        return None
    return (_run_systemd_creds("decrypt", protocol, path.read_bytes()) or b"").decode() or None


def delete_passwords(service_name: str) -> None:
    shutil.rmtree(get_directory(service_name), ignore_errors=True)


def _run_systemd_creds(action: str, protocol: str, content: bytes) -> bytes | None:
    """Run `systemd-creds` with `action` on `content` as the credential for `protocol`, and return its output, or None
    on failure or timeout.

    `content` is piped, so that it does not appear in the process list.
    """
    command = ["systemd-creds", "--user", f"--name=fasti-{protocol}", action, "-", "-"]
    try:
        return subprocess.run(command, input=content, capture_output=True, check=True, timeout=_TIMEOUT_SECONDS).stdout
    except OSError, subprocess.SubprocessError:
        return None
