import sqlite3
from contextlib import closing

import pytest

from stacko_pi.store import Outcome, Store, StoreError, database, schema

WON = Outcome("Ann", "Bo", 20, 15, 1)


def begin(store):
    return store.games.begin(["Ann", "Bo"], {"tower": "R1 G2 B3"})


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))


@pytest.fixture
def disk(monkeypatch):
    """While `full`, SQLite itself refuses to let a database file grow."""

    class Disk:
        full = False

    commit = database._commit

    def commit_within_space(connection, statements):
        if connection.execute("PRAGMA database_list").fetchone()[2]:
            connection.execute(f"PRAGMA max_page_count = {1 if Disk.full else 2**30}")
        commit(connection, statements)

    monkeypatch.setattr(database, "_commit", commit_within_space)
    return Disk


def test_commits_go_through_a_write_ahead_log_that_is_always_synced(tmp_path):
    opened = database.Database(tmp_path)
    assert opened.read("PRAGMA journal_mode") == [("wal",)]
    assert opened.read("PRAGMA synchronous") == [(2,)]


def test_an_entry_is_there_for_another_process_as_soon_as_append_returns(tmp_path):
    begin(Store(tmp_path)).append({"pull": "3a"})
    assert Store(tmp_path).games.unfinished().entries == [{"pull": "3a"}]


def test_a_newer_schema_is_refused_and_left_as_it_was(tmp_path):
    with closing(sqlite3.connect(tmp_path / "stacko.db")) as newer:
        newer.executescript("CREATE TABLE future (x); PRAGMA user_version = 99")
    before = (tmp_path / "stacko.db").read_bytes()
    with pytest.raises(StoreError, match="newer Stacko Pi"):
        Store(tmp_path)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"stacko.db": before}


def test_a_later_migration_keeps_the_games(tmp_path, monkeypatch):
    with Store(tmp_path) as store:
        begin(store).finish(WON)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "ALTER TABLE games ADD COLUMN note TEXT"))
    assert database.Database(tmp_path).read("SELECT winner, note FROM games") == [("Ann", None)]


def test_a_migration_that_fails_half_way_changes_nothing(tmp_path, monkeypatch):
    with Store(tmp_path) as store:
        begin(store).finish(WON)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "DELETE FROM games; DROP TABLE missing"))
    with closing(sqlite3.connect(tmp_path / "stacko.db")) as connection:
        with pytest.raises(sqlite3.OperationalError):
            schema.migrate(connection)
        assert connection.execute("SELECT count(*) FROM games").fetchone() == (1,)


def test_damaged_files_are_each_kept_aside(tmp_path):
    for junk in (b"first" * 999, b"second" * 999):
        (tmp_path / "stacko.db").write_bytes(junk)
        with Store(tmp_path) as store:
            assert "damaged" in store.trouble
            assert begin(store).id == 1
    assert (tmp_path / "stacko.damaged-1").read_bytes() == b"first" * 999
    assert (tmp_path / "stacko.damaged-2").read_bytes() == b"second" * 999


def test_the_backup_restores_finished_games_but_no_phones(tmp_path):
    with Store(tmp_path) as store:
        store.pairings.add("secret", "Tablet")
        begin(store).finish(WON)
    scribble(tmp_path / "stacko.db")
    store = Store(tmp_path)
    assert "restored" in store.trouble
    assert store.games.get(1).outcome == WON
    assert store.pairings.find("secret") is None


def test_a_damaged_backup_is_not_trusted(tmp_path):
    with Store(tmp_path) as store:
        begin(store).finish(WON)
    scribble(tmp_path / "stacko.db")
    scribble(tmp_path / "stacko.backup")
    store = Store(tmp_path)
    assert "a new one was begun" in store.trouble
    assert store.games.last() is None


def test_damage_in_the_middle_of_a_game_loses_none_of_it(tmp_path):
    store = Store(tmp_path)
    log = begin(store)
    log.append({"n": 1})
    with closing(sqlite3.connect(tmp_path / "stacko.db")) as other:
        other.executescript("INSERT INTO preferences VALUES ('a', '1'); PRAGMA wal_checkpoint(TRUNCATE)")
    scribble(tmp_path / "stacko.db")
    log.append({"n": 2})
    assert "damaged" in store.trouble
    assert Store(tmp_path).games.unfinished().entries == [{"n": 1}, {"n": 2}]


def test_a_full_disk_leaves_the_game_running_and_catches_up_later(tmp_path, disk):
    entries = [{"n": n, "padding": "x" * 9000} for n in range(4)]
    store = Store(tmp_path)
    log = begin(store)
    log.append(entries[0])
    disk.full = True
    log.append(entries[1])
    log.append(entries[2])
    assert "disk is full" in store.trouble
    assert store.games.unfinished().entries == entries[:3]
    assert Store(tmp_path).games.unfinished().entries == entries[:1]
    disk.full = False
    log.append(entries[3])
    assert store.trouble is None
    assert Store(tmp_path).games.unfinished().entries == entries


def test_a_read_only_disk_still_shows_the_history_and_plays(tmp_path, monkeypatch):
    with Store(tmp_path) as store:
        begin(store).finish(WON)
    # File permissions do not stop root, so SQLite is told to treat the file as read-only.
    monkeypatch.setattr(database, "_on_disk", lambda path: sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True))
    store = Store(tmp_path)
    begin(store).finish(WON)
    assert "readonly" in store.trouble
    assert store.games.wins() == {"Ann": 2, "Bo": 0}


def test_a_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "data")
    begin(store).append({"n": 1})
    assert not store.is_saving
    assert "Not a directory" in store.trouble
    assert store.games.unfinished().entries == [{"n": 1}]
