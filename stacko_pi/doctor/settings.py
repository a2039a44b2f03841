"""Can the settings file be used?"""

from collections.abc import Iterator

from stacko_pi.doctor.visit import Finding, Visit, failure, ok
from stacko_pi.errors import StackoError
from stacko_pi.settings import load_settings


def check(visit: Visit) -> Iterator[Finding]:
    if visit.settings_file is None:
        yield ok("There is no settings file, so every setting has its default.")
        return
    try:
        load_settings(visit.settings_file)
    except StackoError as error:
        yield failure(str(error), "Mend the file and run this again. The checks below use what is sound in it.")
    else:
        yield ok(f"{visit.settings_file} is sound.")
