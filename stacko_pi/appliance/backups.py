"""One file with all that a family has made: games, learned sets, recorded names, and choices made on the page."""

import io
import json
import tempfile
import zipfile
import zlib
from pathlib import Path

from stacko_pi.errors import StackoError
from stacko_pi.messages.language import _
from stacko_pi.settings.chosen import Chosen
from stacko_pi.store import Store

VERSION = 1
MOST_MEGABYTES = 200
INDEX, DATABASE = "backup.json", "stacko.db"


def make_backup(store: Store, chosen: Chosen) -> bytes:
    file = io.BytesIO()
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        store.save_copy(copy := Path(scratch, DATABASE))
        archive.write(copy, DATABASE)
        archive.writestr(INDEX, json.dumps({"version": VERSION, "settings": chosen.without_secrets}))
    return file.getvalue()


def restore_backup(path: Path, store: Store, chosen: Chosen) -> int:
    """Adds to what is here, and deletes nothing. Returns how many games came back."""
    try:
        with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(path) as archive:
            if sum(each.file_size for each in archive.infolist()) > MOST_MEGABYTES * 1e6:
                raise zipfile.LargeZipFile
            index = json.loads(archive.read(INDEX))
            if index["version"] > VERSION:
                raise StackoError(_("A newer Stacko Pi made that backup. Update this one first."))
            chosen.check(values := dict(index["settings"]))
            games = store.take_in(Path(archive.extract(DATABASE, scratch)))
    except (zipfile.BadZipFile, zipfile.LargeZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise StackoError(_("That is not a whole Stacko Pi backup. Choose a file called stacko-backup.zip.")) from error
    chosen.change(values)
    return games
