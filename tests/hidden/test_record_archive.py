"""The format of the encrypted record: padding, growth, safe extraction, and opening it with `age`."""

import gzip
import io
import json
import random
import shutil
import subprocess
import tarfile

import pyrage
import pytest

from journal import api
from journal.hidden import archive
from journal.hidden.campaign_keys import ensure_campaign_keys
from journal.hidden.key_store import CampaignKeys, compute_fingerprint, merge_keys
from journal.hidden.record_sync import pack_record
from tests.hidden.remotes import create_raider, read_turn_files, write_orders
from tests.support import write_file


@pytest.fixture
def campaign_directory(tmp_path):
    return create_raider(tmp_path / "club")


def pack_files(directory):
    pack_record(api.open_sound(directory))
    return {path.name: path.read_bytes() for path in (directory / "record").glob("*.age")}


def assert_round_trip(directory):
    files = read_turn_files(directory)
    shutil.rmtree(directory / "turns")
    api.open_sound(directory)
    assert read_turn_files(directory) == files


def test_large_file_is_stored_once_in_volumes_of_the_archives_size(campaign_directory):
    write_file(campaign_directory / "turns/first.pdf", random.Random(1).randbytes(70_000))
    first_files = pack_files(campaign_directory)
    assert pack_files(campaign_directory) == first_files
    write_orders(campaign_directory, "ann")
    write_file(campaign_directory / "turns/second.pdf", random.Random(2).randbytes(200_000))
    second_files = pack_files(campaign_directory)
    assert [name for name in first_files if first_files[name] != second_files[name]] == ["turns.age"]
    assert (len(first_files), len(second_files), len(set(map(len, second_files.values())))) == (5, 9, 1)
    assert_round_trip(campaign_directory)


def test_volumes_are_recut_when_the_archive_outgrows_them(campaign_directory):
    write_file(campaign_directory / "turns/table.pdf", random.Random(1).randbytes(70_000))
    pack_files(campaign_directory)
    for index in (2, 3):
        write_file(campaign_directory / f"turns/é {index}.pdf", random.Random(index).randbytes(40_000))
    files = pack_files(campaign_directory)
    assert (len(files), len(set(map(len, files.values())))) == (2, 1)
    assert_round_trip(campaign_directory)


@pytest.mark.skipif(not shutil.which("age"), reason="age is not installed")
def test_record_opens_with_age_and_tar(campaign_directory, tmp_path):
    write_file(campaign_directory / "turns/table.pdf", random.Random(1).randbytes(70_000))
    pack_files(campaign_directory)
    output_directory = write_file(tmp_path / "plain/key.txt", api.get_recovery_key(campaign_directory)).parent
    shutil.copytree(campaign_directory / "record", output_directory / "record")
    script = """age -d -i key.txt record/turns.age | tar -xzf -
        for f in record/volume-*.age; do age -d -i key.txt "$f"; done | tar --ignore-zeros -xf -"""
    subprocess.run(["sh", "-ec", script], cwd=output_directory, check=True)
    assert read_turn_files(output_directory) == read_turn_files(campaign_directory)


@pytest.mark.parametrize(
    "name", ["turns/../escaped", "/escaped", ".github/escaped", "turns/.git/escaped", "turns/a\\..\\..\\escaped"]
)
def test_archive_that_names_a_file_outside_turns_is_not_unpacked(campaign_directory, tmp_path, name):
    identity = pyrage.x25519.Identity.from_str(api.get_recovery_key(campaign_directory))
    plaintext = gzip.decompress(pyrage.decrypt(pack_files(campaign_directory)["turns.age"], [identity]))
    with tarfile.open(fileobj=io.BytesIO(plaintext)) as tar_file:
        manifest = json.load(tar_file.extractfile("manifest.json"))
    manifest["files"][name] = {"digest": archive.compute_digest(b""), "version": "new", "modified": 0, "size": 0}
    tar_bytes = archive._build_tar({"manifest.json": json.dumps(manifest).encode()})[0]
    write_file(
        campaign_directory / "record/turns.age", pyrage.encrypt(gzip.compress(tar_bytes), [identity.to_public()])
    )
    with pytest.raises(api.Trouble, match="outside turns/"):
        api.open_campaign(campaign_directory)
    assert not list(tmp_path.rglob("*escaped"))


def test_truncated_archive_is_reported_and_changes_nothing(campaign_directory):
    write_file(campaign_directory / "record/turns.age", pack_files(campaign_directory)["turns.age"][:5000])
    files = read_turn_files(campaign_directory)
    with pytest.raises(api.Trouble, match="damaged"):
        api.open_campaign(campaign_directory)
    assert read_turn_files(campaign_directory) == files


def test_older_record_does_not_undo_newer_files(campaign_directory):
    old_archive = pack_files(campaign_directory)["turns.age"]
    path = write_orders(campaign_directory, "ann")
    pack_files(campaign_directory)
    write_file(campaign_directory / "record/turns.age", old_archive)
    api.open_campaign(campaign_directory)
    assert path.exists()


def test_keys_survive_a_change_of_the_campaign_id(campaign_directory):
    pack_files(campaign_directory)
    keys = ensure_campaign_keys(api.open_sound(campaign_directory))
    path = campaign_directory / "turns/campaign.yaml"
    path.write_text(path.read_text().replace("id: raider", "id: renamed"))
    pack_files(campaign_directory)
    assert ensure_campaign_keys(api.open_sound(campaign_directory)) == keys


def test_merge_keys_never_restores_a_replaced_key():
    old_keys = CampaignKeys(record_key="old", link_keys={"ann": "a", "bob": "b"})
    new_keys = CampaignKeys(
        record_key="new",
        former_record_keys=["old"],
        link_keys={"ann": "c", "bob": "b"},
        revoked_links=[compute_fingerprint("a")],
    )
    assert merge_keys(old_keys, new_keys) == merge_keys(new_keys, old_keys) == new_keys
