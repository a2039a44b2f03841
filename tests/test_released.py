"""Every public function and class of the first release can still be imported and called as it was."""

import ast
import json
from importlib import import_module
from pathlib import Path

import pytest

from tests.released import describe

FROZEN = json.loads((Path(__file__).parent / "fixtures/v1/names.json").read_text())
MODULES = sorted({path.partition(":")[0] for path in FROZEN})


def accepts_old_calls(old, new):
    in_order, now_in_order = ([p for p in each if not p.startswith("*")] for each in (old, new))
    names = [p.rstrip("=") for p in in_order]
    kept = all(p in new or f"{p}=" in new for p in old)
    added = [p for p in new if p not in old and p.rstrip("=") not in old]
    same_order = [p.rstrip("=") for p in now_in_order[: len(names)]] == names
    return kept and same_order and all(p.endswith("=") or p.startswith("...") for p in added)


@pytest.mark.parametrize(
    ("new", "fine"),
    [
        (["a", "b=", "c=", "*d="], True),
        (["a=", "b="], True),
        (["a", "b"], False),
        (["a", "c=", "b="], False),
        (["a", "b=", "*c"], False),
        (["a", "*b="], False),
        (["x", "b="], False),
    ],
)
def test_only_optional_parameters_may_be_added(new, fine):
    assert accepts_old_calls(["a", "b="], new) is fine


@pytest.mark.parametrize("module", MODULES)
def test_released_names_keep_their_paths_and_signatures(module):
    broken = []
    for path, members in FROZEN.items():
        if path.partition(":")[0] == module:
            thing = getattr(import_module(module), path.partition(":")[2])
            now = describe(thing)
            for member, old in members.items():
                if member not in now or (old is not None and not accepts_old_calls(old, now[member] or [])):
                    broken.append(f"{path}.{member}")
    assert broken == []


def test_a_moved_module_still_gives_its_constants_and_a_star_import():
    names = {}
    exec("from stacko_pi.vision.crops import *", names)
    assert names["END_SIZE"] == (40, 32)
    with pytest.raises(ImportError):
        exec("from stacko_pi.vision.crops import nonsense")


def test_the_project_itself_uses_no_old_path():
    from stacko_pi._released.paths import HOMES

    root = Path(__file__).parents[1]
    places = {old: root / old.replace(".", "/") for old in HOMES}
    gone = [old for old, place in places.items() if not place.with_suffix(".py").exists()]
    sources = [path for folder in ("stacko_pi", "calibration", "hardware") for path in (root / folder).rglob("*.py")]
    imports = [
        (path.name, node.module, alias.name)
        for path in sources
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom) and node.module in gone
        for alias in node.names
    ]
    # An old module's name may be a package today, whose own modules are fair to import.
    assert [(file, old, name) for file, old, name in imports if not (places[old] / f"{name}.py").exists()] == []
