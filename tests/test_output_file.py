"""Writing a file whole or not at all. The platform script checks the same under Wine."""

import pytest

from fastgrid import _output_file


def test_where_a_read_only_file_cannot_be_replaced_no_draft_is_made(monkeypatch, tmp_path):
    monkeypatch.setattr(_output_file, "_REPLACES_READ_ONLY_FILES", False)
    picture = tmp_path / "kept.svg"
    _output_file.write_whole(str(picture), "first")
    _output_file.write_whole(str(picture), b"kept")
    picture.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*kept\.svg"):
        _output_file.write_whole(str(picture), "new")
    assert (picture.read_text(), list(tmp_path.iterdir())) == ("kept", [picture])
