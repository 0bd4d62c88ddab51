"""Checks and compiles a profile's values and tests (3.2, 11.2)."""

from __future__ import annotations

from collections.abc import Container, Mapping

from .document import Field
from .profile import AnyOf, Comparison, Curved, Product, Scaled, Source, Test, Value


class ValueCompiler:
    def __init__(self, format: int, sources: Mapping[str, Container[str]]) -> None:
        """`sources` holds the names that "gene", "sensor" and "signal" may each refer to."""
        self.format = format
        self.sources = sources

    def format_2_key(self, field: Field, key: str) -> list[str]:
        """Lists the key if the profile's format allows it. If not, an object that has it is refused."""
        if self.format >= 2:
            return [key]
        if key in field:
            field.refuse(f'unknown key {key!r}; it needs "format": 2')
        return []

    def value(self, field: Field, low: float = -1e9, high: float = 1e9, whole: bool = False) -> Value:
        """The range and `whole` bind only a constant."""
        if not isinstance(field.value, dict):
            return float(field.whole(low, high)) if whole else field.number(low, high)
        if not self._is_group(field, "product"):
            return self._scaled(field)
        return Product([self._factor(factor) for factor in field["product"].items(2, 8)])

    def test(self, field: Field) -> Test:
        if not self._is_group(field, "any"):
            return self._comparison(field)
        return AnyOf([self._alternative(test) for test in field["any"].items(2, 16)])

    def _is_group(self, field: Field, key: str) -> bool:
        """Whether the object has `key` in place of a source. It may then have no other."""
        if field.sole_key([*self.sources, *self.format_2_key(field, key)]) != key:
            return False
        field.allow_keys(key)
        return True

    def _factor(self, field: Field) -> float | Scaled:
        if not isinstance(field.value, dict):
            return field.number()
        if "product" in field:
            field.refuse("a product cannot be inside a product")
        return self._scaled(field)

    def _alternative(self, field: Field) -> Comparison:
        if "any" in field:
            field.refuse("an any cannot be inside an any")
        return self._comparison(field)

    def _source(self, field: Field, *other_keys: str) -> Source:
        kind = field.sole_key(self.sources)
        field.allow_keys(kind, *other_keys)
        return Source(kind, field[kind].one_of(self.sources[kind], kind))

    def _scaled(self, field: Field) -> Scaled:
        source = self._source(field, *self.format_2_key(field, "curve"), "scale", "offset")
        shaped = Curved(source, _read_points(field["curve"])) if "curve" in field else source
        return Scaled(shaped, field.get("scale", 1).number(), field.get("offset", 0).number())

    def _comparison(self, field: Field) -> Comparison:
        source = self._source(field, "above", "below")
        above, below = (self.value(field[key]) if key in field else None for key in ("above", "below"))
        return Comparison(source, 0.0 if above is None and below is None else above, below)


def _read_points(curve: Field) -> list[tuple[float, float]]:
    points: list[tuple[float, float]] = []
    for point in curve.items(2, 32):
        x, y = point.items(2, 2)
        if points and x.number() <= points[-1][0]:
            x.refuse("must be greater than the x before it")
        points.append((x.number(), y.number()))
    return points
