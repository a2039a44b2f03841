"""The examples in the manual work."""

import re

from stacko_pi.referee.events import Over
from stacko_pi.referee.record import play_record


def test_the_record(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "commands.md").read_text("utf-8")
    *_, game = play_record(re.search(r"```stacko\n(.*?)```", manual, re.DOTALL)[1])
    assert game.state.outcome == Over("Bo", "Cy")
