import re

import pytest

from stacko_pi.devices.gpio.inputs import Motion, Press
from stacko_pi.devices.gpio.inputs_file import InputsError, read_inputs


@pytest.fixture
def read(tmp_path):
    def read(*lines):
        (tmp_path / "inputs").write_text("\r\n".join(lines), "utf-8-sig")
        return read_inputs(tmp_path / "inputs")

    return read


def test_lines_are_put_in_order_however_they_were_typed(read):
    assert read(
        '{"t": 13, "sensor": "left", "active": true},',
        "",
        "# a comment",
        ' {"T": "12.4", "Button": " RED ", "held": null}',
        '{"t": 14, "button": "ok", "held": 1.5}',
    ) == [Press(12.4, "red"), Motion(13, "left", True), Press(14, "ok", 1.5)]


@pytest.mark.parametrize(
    ("first", "second", "chord"),
    [
        ('"ok", "held": 2', '"red"', Press(1.5, "red", with_ok=True)),
        ('"ok", "held": 4', '"uno", "held": 3', Press(1.5, "uno", 3, with_ok=True)),
        ('"uno", "held": 4', '"ok", "held": 3', Press(1.5, "uno", 3, with_ok=True)),
    ],
)
def test_a_press_while_ok_is_held_is_one_press(read, first, second, chord):
    assert read(f'{{"t": 1, "button": {first}}}', f'{{"t": 1.5, "button": {second}}}') == [chord]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("red", "write one JSON object"),
        ("[" * 5000, "write one JSON object"),
        ('{"t": 1}', "name one button or one sensor"),
        ('{"button": "red"}', '"t" must be a number'),
        ('{"t": true, "button": "red"}', '"t" must be a number'),
        ('{"t": 1e999, "button": "red"}', '"t" must be a number'),
        ('{"t": 1, "button": "pink"}', "'pink' is not a button"),
        ('{"t": 1, "sensor": "top", "active": true}', "'top' is not a sensor"),
        ('{"t": 1, "sensor": "left"}', '"active" must be true or false'),
    ],
    ids=range(9),
)
def test_a_bad_line_is_named_with_its_cause(read, line, cause):
    with pytest.raises(InputsError, match=re.escape(f"line 2: {cause}")):
        read('{"t": 0, "button": "ok"}', line)


def test_there_are_four_rests(read):
    assert read('{"t": 1, "sensor": "Rest4", "active": true}') == [Motion(1, "rest4", True)]
    with pytest.raises(InputsError, match="choose from left, right, rest1, rest2, rest3, rest4"):
        read('{"t": 1, "sensor": "rest5", "active": true}')
