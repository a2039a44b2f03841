"""One SQLite file that never stops a game.

While the file cannot be written, a copy in memory stands in for it, and the writes wait in a backlog that is tried
again at every later write. A damaged file is moved aside, and its backup takes over.
"""

from __future__ import annotations

import itertools
import logging
import shutil
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from stacko_pi.errors import StackoError
from stacko_pi.store import schema

FILE_NAME = "stacko.db"
Statement = tuple[str, Sequence[Any]]

log = logging.getLogger(__name__)


class StoreError(StackoError):
    """What is stored cannot be used as asked."""


class Database:
    def __init__(self, directory: Path | None) -> None:
        self.lock = threading.RLock()
        self.replacements = 0
        """How often a damaged file was replaced. A running game then writes its log again."""
        self._path = directory / FILE_NAME if directory else None
        self._backlog: list[Statement] = []
        self._unwritable: str | None = None
        self._damage: str | None = None
        try:
            self._connection = self._open(self._path) if self._path else _in_memory(None)
        except (sqlite3.Error, OSError) as error:
            self._stand_in(error)

    @property
    def trouble(self) -> str | None:
        return self._unwritable or self._damage

    @property
    def is_saving(self) -> bool:
        return self._unwritable is None

    def read(self, sql: str, *parameters: Any) -> list[Any]:
        with self.lock:
            try:
                return self._connection.execute(sql, parameters).fetchall()
            except sqlite3.DatabaseError as error:
                self._recover(error)
                return self._connection.execute(sql, parameters).fetchall()

    def write(self, *statements: Statement) -> None:
        """One transaction, on the disk when this returns, unless `trouble` says otherwise."""
        with self.lock:
            if self._unwritable:
                self._try_the_disk_again()
            try:
                _commit(self._connection, statements)
            except sqlite3.DatabaseError as error:
                self._recover(error)
                _commit(self._connection, statements)
            if self._unwritable:
                self._backlog.extend(statements)

    def back_up(self) -> None:
        with self.lock:
            if not self._path or self._unwritable:
                return
            partial = self._path.with_suffix(".partial")
            try:
                partial.unlink(missing_ok=True)
                with closing(sqlite3.connect(partial)) as copy:
                    self._connection.backup(copy)
                    # A restored backup must never let a revoked phone back in.
                    copy.executescript("PRAGMA journal_mode = DELETE; DELETE FROM pairings; DELETE FROM pairing_code")
                partial.replace(self._path.with_suffix(".backup"))
            except (sqlite3.Error, OSError) as error:
                log.warning("The history could not be backed up: %s", error)
                with suppress(OSError):
                    partial.unlink(missing_ok=True)

    def scrub(self) -> None:
        """Leaves no deleted row behind in the write-ahead log or the backup."""
        with self.lock:
            with suppress(sqlite3.Error):
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self.back_up()

    def close(self) -> None:
        with self.lock:
            if self._unwritable:
                self._try_the_disk_again()
            self._connection.close()

    def _open(self, path: Path) -> sqlite3.Connection:
        path.parent.mkdir(mode=0o750, parents=True, exist_ok=True)
        try:
            return _on_disk(path)
        except sqlite3.DatabaseError as error:
            if not _is_damage(error):
                raise
        return self._replace(path)

    def _replace(self, path: Path) -> sqlite3.Connection:
        aside = _move_aside(path)
        self.replacements += 1
        self._damage = f"The history was damaged, so a new one was begun. The damaged file is kept as {aside}."
        if (backup := path.with_suffix(".backup")).exists():
            shutil.copyfile(backup, path)
            try:
                with closing(_on_disk(path)) as restored:
                    _commit(restored, [("UPDATE games SET open = 0", ())])  # Its log is too old to resume from.
                self._damage = (
                    "The history was damaged, and was restored as of the last finished game. Pair your phones again. "
                    f"The damaged file is kept as {aside}."
                )
            except sqlite3.DatabaseError:
                _move_aside(path)
        log.warning(self._damage)
        return _on_disk(path)

    def _recover(self, error: sqlite3.DatabaseError) -> None:
        is_the_disk = isinstance(error, sqlite3.OperationalError) or _is_damage(error)
        if not self._path or self._unwritable or not is_the_disk:
            raise error
        self._connection.close()
        if not _is_damage(error):
            self._stand_in(error)
            return
        try:
            self._connection = self._replace(self._path)
        except (sqlite3.Error, OSError) as second:
            self._stand_in(second)

    def _stand_in(self, error: Exception) -> None:
        assert self._path
        self._connection = _in_memory(self._path)
        self._unwritable = (
            f"Games cannot be saved in {self._path.parent} ({getattr(error, 'strerror', None) or error}). "
            "Play goes on, but is forgotten if the power is cut. Free some space, or make the folder writable."
        )
        log.warning(self._unwritable)

    def _try_the_disk_again(self) -> None:
        assert self._path
        disk = None
        try:
            disk = self._open(self._path)
            _commit(disk, self._backlog)
        except (sqlite3.Error, OSError):
            if disk:
                disk.close()
            return
        self._connection.close()
        self._connection, self._backlog, self._unwritable = disk, [], None


def _connect(target: str | Path) -> sqlite3.Connection:
    connection = sqlite3.connect(target, timeout=2, check_same_thread=False)
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def _on_disk(path: Path) -> sqlite3.Connection:
    connection = _connect(path)
    try:
        _refuse_newer(connection, path)
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("the file is damaged")
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
        schema.migrate(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _in_memory(original: Path | None) -> sqlite3.Connection:
    """A copy of the original if that can be read, or else an empty database."""
    memory = _connect(":memory:")
    if original:
        # A write-ahead log needs a writable folder; `immutable` reads the file without it.
        for immutable in (0, 1):
            uri = f"{original.absolute().as_uri()}?mode=ro&immutable={immutable}"
            with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as disk:
                _refuse_newer(disk, original)
                if disk.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok":
                    disk.backup(memory)
                    break
    schema.migrate(memory)
    return memory


def _refuse_newer(connection: sqlite3.Connection, path: Path) -> None:
    if (version := schema.version_of(connection)) > len(schema.MIGRATIONS):
        raise StoreError(
            f"{path} was written by a newer Stacko Pi (format {version}; this one reads up to "
            f"{len(schema.MIGRATIONS)}). It has not been changed: upgrade Stacko Pi to use it."
        )


def _commit(connection: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    with connection:
        for sql, parameters in statements:
            connection.execute(sql, parameters)


def _is_damage(error: sqlite3.Error) -> bool:
    # sqlite3 raises the base class itself only for "malformed" and "not a database".
    return type(error) is sqlite3.DatabaseError


def _move_aside(path: Path) -> Path:
    aside = next(name for n in itertools.count(1) if not (name := path.with_suffix(f".damaged-{n}")).exists())
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return aside
