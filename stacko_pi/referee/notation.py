"""Values as JSON holds them."""

from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from stacko_pi.referee.blocks import Block
from stacko_pi.referee.tower import Slot, Tower


def plain(value: object) -> Any:
    """Blocks, slots and towers become their notation, other dataclasses objects, and tuples lists."""
    if isinstance(value, Block | Slot | Tower | Enum):
        return str(value)
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    return value
