from contextlib import closing

import pytest

from journal.storage.git import BlobReader, GitCommandError, run_git


def test_blob_reader_returns_exact_bytes_and_survives_a_missing_blob(tmp_path):
    run_git(tmp_path, "init")
    with closing(BlobReader(tmp_path)) as reader:
        for content in (b"", b"line\r\n\n", bytes(range(256)) * 1000):
            (tmp_path / "file").write_bytes(content)
            assert reader.read_blob(run_git(tmp_path, "hash-object", "-w", "--no-filters", "file")) == content
            with pytest.raises(GitCommandError, match="cannot read the blob"):
                reader.read_blob("1" * 40)
