"""The values that a hand makes, and the integers that it does not."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, overload

from . import _native
from ._long import LongOptions, estimate_of, kept, prepared
from ._types import Cards, Estimate, Expression, Number, Options

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray
    from typing_extensions import Unpack

_BATCH = 1 << 14


class Values(Sequence[Fraction]):
    """Values of a hand, ascending. They are worked out as they are read, so a loop beats indexing."""

    def __init__(self, native: _native.Values, keywords: dict[str, Any]) -> None:
        self._native = native
        self._keywords = keywords

    def __len__(self) -> int:
        return self._native.count()

    def __iter__(self) -> Iterator[Fraction]:
        reader = self._native.reader()
        while batch := reader.fractions(_BATCH):
            yield from batch

    def __reversed__(self) -> Iterator[Fraction]:
        return reversed(self[:])

    def __contains__(self, value: object) -> bool:
        try:
            return self._native.contains(value)
        except (TypeError, ValueError):
            return False

    @overload
    def __getitem__(self, index: int) -> Fraction: ...
    @overload
    def __getitem__(self, index: slice) -> list[Fraction]: ...
    def __getitem__(self, index: int | slice) -> Fraction | list[Fraction]:
        try:
            places = range(len(self))[index]
        except IndexError:
            raise IndexError(f"there are only {len(self)} values") from None
        if isinstance(places, int):
            return self._stretch(places, places)[0]
        if not places:
            return []
        return self._stretch(*sorted([places[0], places[-1]]))[:: places.step]

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        """The place of a value. Raises ValueError if it is not there."""
        for place, listed in enumerate(self):
            if listed == value and place in range(len(self))[start:stop]:
                return place
        raise ValueError(f"{value} is not among the values")

    def expression(self, value: Number) -> Expression | None:
        """An expression for a value, or None if it is not among these."""
        return self._native.expression(value, False)

    def simplest(self, value: Number) -> Expression | None:
        """As `expression`, but the first of the value's `solutions`, for up to eleven cards."""
        return self._native.expression(value, True)

    def subset(self, cards: Cards) -> Values:
        """The same selection from some of the cards."""
        return Values(self._native.subset(cards), self._keywords)

    def to_numpy(self) -> NDArray[Any]:
        """An array of `int64` if only integers were asked for, or else of the nearest `float64`."""
        return self._array(self._keywords["integers"])

    def to_arrays(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The exact numerators and denominators, as two arrays of `int64`.

        Raises ValueError, which names the value, if one does not fit.
        """
        import numpy

        reader, numerators, denominators = self._native.reader(), bytearray(), bytearray()
        while (batch := reader.arrays(_BATCH))[0]:
            numerators += batch[0]
            denominators += batch[1]
        return numpy.frombuffer(numerators, "int64"), numpy.frombuffer(denominators, "int64")

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The exact Fractions, unless `dtype` asks for another type."""
        import numpy

        if copy is False:
            raise ValueError("the values are not stored, so an array of them is always a copy")
        if dtype is not None and numpy.dtype(dtype) == numpy.float64:
            return self._array(integers=False)
        fractions = numpy.fromiter(self, object)
        return fractions if dtype is None else fractions.astype(dtype)

    # pandas takes a sequence that is no list for an array, and reads these four members of it.
    ndim = 1
    dtype = None

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)

    def reshape(self, *shape: Any, **keywords: Any) -> NDArray[Any]:
        """The exact Fractions, as an array of this shape."""
        reshaped: NDArray[Any] = self.__array__().reshape(*shape, **keywords)
        return reshaped

    def __repr__(self) -> str:
        return f"<Values of {' '.join(map(str, self._native.cards()))}>"

    def __reduce__(self) -> tuple[Callable[..., Values], tuple[list[Fraction]]]:
        return functools.partial(values, **self._keywords), (self._native.cards(),)

    def _array(self, integers: bool) -> NDArray[Any]:
        import numpy

        reader, data = self._native.reader(), bytearray()
        while batch := reader.array(_BATCH, integers):
            data += batch
        return numpy.frombuffer(data, numpy.int64 if integers else numpy.float64)

    def _stretch(self, first: int, last: int) -> list[Fraction]:
        reader = self._native.reader()
        reader.skip(first)
        return reader.fractions(last - first + 1)


def values(
    cards: Cards,
    *,
    integers: bool = False,
    min: Number | None = None,
    max: Number | None = None,
    **options: Unpack[Options],
) -> Values:
    """The values that the cards can make, as a lazy sequence. The narrower, the less work."""
    native = _native.Values(cards, integers, min, max, options)
    return Values(native, {"integers": integers, "min": min, "max": max, **options})


def ways(
    cards: Cards,
    *,
    integers: bool = False,
    min: Number | None = None,
    max: Number | None = None,
    **options: Unpack[Options],
) -> dict[Fraction, int]:
    """How many expressions make each value, ascending by value. Equal cards count as different ones."""
    return _native.ways(cards, integers, min, max, options)


def gaps(
    cards: Cards,
    *,
    min: Number = 1,
    max: Number | None = None,
    limit: int | None = None,
    **options: Unpack[LongOptions],
) -> list[int]:
    """The integers that are proved unreachable. Without `max` or `limit`, only the first."""
    question = (kept(cards), min, max, limit)
    with prepared(question, options, in_rounds=True) as native_options:
        return _native.gaps(*question, native_options)


def estimate_gaps(
    cards: Cards,
    *,
    min: Number = 1,
    max: Number | None = None,
    limit: int | None = None,
    **options: Unpack[Options],
) -> Estimate:
    """What `gaps` would take. It searches nothing."""
    return estimate_of((cards, min, max, limit), options)
