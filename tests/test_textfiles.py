import pytest

from stacko_pi.textfiles import TextFileError, read_text

TEXT = "players: Zoë, Bo\nfell\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_is_the_same_however_it_was_saved(tmp_path, encoding, ending):
    (path := tmp_path / "game").write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_text(path) == TEXT


@pytest.mark.parametrize(
    ("data", "message"),
    [(None, "Cannot open the record"), (b"\x89PNG\r\n\0\0", "not a text file"), (b"a" * 101, "over the limit")],
)
def test_what_is_not_text_is_refused(tmp_path, data, message):
    if data:
        (tmp_path / "game").write_bytes(data)
    with pytest.raises(TextFileError, match=message):
        read_text(tmp_path / "game", "record", max_bytes=100)
