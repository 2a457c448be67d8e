"""The puzzle and the reply in a row of a data set."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, cast

from . import _native
from ._types import Options

CARD_FIELDS = ("cards", "nums", "numbers", "puzzles")
_LIMITS = ("threads", "time_limit", "memory_limit")


def row_options(field: object, options: Options) -> Options:
    """The options for a row. The rules in its own field win over all those that were given."""
    if field is None or field == "":
        return options
    if isinstance(field, str) and _native.holds_rules(field):
        limits: dict[str, Any] = {k: v for k, v in options.items() if k in _LIMITS}
        return cast(Options, {**limits, "rules": field})
    warnings.warn("a field named rules holds no rules that make24 knows", stacklevel=2)
    return options


def card_field(names: Iterable[str]) -> str:
    """The name of the field that holds the cards."""
    present = {name.lower(): name for name in names}
    for known in CARD_FIELDS:
        if known in present:
            return present[known]
    raise ValueError(f"no field is named cards, nums, numbers or puzzles; found {sorted(present)}")


def is_named_like_a_target(name: str) -> bool:
    """As `Targets`, `goal` and `target_number` are, and `target_length` is not."""
    return re.search(r"(target|goal)s?([ _-]?(value|number))?$", name.lower()) is not None


def target_of(row: Mapping[str, Any]) -> Any:
    """The value of the field that is named like a target, or 24 if there is none."""
    if "target" in row:
        return row["target"]
    # A goal may as well be an instruction.
    names = [
        name
        for name, value in row.items()
        if is_named_like_a_target(name) and ("target" in name.lower() or _is_numeric(value))
    ]
    if len(names) > 1:
        raise ValueError(f"the fields {names} may each hold the target; name one of them target")
    return row[names[0]] if names else 24


def _is_numeric(value: object) -> bool:
    return re.fullmatch(r"[-\d./ \[\]]+", str(value)) is not None


def field_of(names: Iterable[str], path: str) -> str | None:
    """The field in which a dotted path starts. A name may have dots itself, and any letter case."""
    starts = [name for name in names if f"{path.lower()}.".startswith(f"{name.lower()}.")]
    return max(starts, key=lambda name: (len(name), path.startswith(name)), default=None)


def at_path(row: Any, path: str) -> Any:
    """The value at a dotted path. It also reaches into lists, and into JSON that is stored as text."""
    value, rest = row, path
    while rest:
        value = json.loads(value) if isinstance(value, str) and value[:1] in ("{", "[") else value
        value = {str(i): item for i, item in enumerate(value)} if isinstance(value, list) else value
        name = field_of(value, rest) if isinstance(value, Mapping) else None
        if name is None:
            raise ValueError(f"the row has no field named {path!r}")
        value, rest = value[name], rest[len(name) + 1 :]
    return value


def reply_text(reply: object, field: str = "answer") -> str | None:
    """A text, or of chat messages the last one from the assistant."""
    if reply is None or isinstance(reply, str):
        return reply
    return _native.reply_text(json.dumps(reply, default=_as_json), field)


def _as_json(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, Iterable) and not isinstance(value, bytes) else None
