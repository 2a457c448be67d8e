"""The text of a reply that may be chat messages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from . import _native

Reply = str | Sequence[Mapping[str, Any]] | None


def text_of(reply: Reply) -> str | None:
    """A text, or of chat messages the last one from the assistant."""
    if reply is None or isinstance(reply, str):
        return reply
    try:
        return _native.reply_text(reply)
    except ValueError:
        # Messages without one from the assistant hold no answer.
        return None
