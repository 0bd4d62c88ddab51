"""What every kind of save has in common (8)."""

from .document import Field

MAX_COUNT = 1e15


def read_format(save: Field, kind: str, latest: int = 1) -> int:
    """Also refuses a save of another kind."""
    if save["kind"].text() != kind:
        save["kind"].refuse(f"must be {kind!r}")
    return save["format"].whole(1, latest)


def require_keys(save: Field, keys: str) -> None:
    """`keys` are all that the save has beside its format and kind, with spaces between."""
    save.allow_keys("format", "kind", *keys.split())
    for key in keys.split():
        if key not in save:
            save.refuse(f"lacks the key {key!r}")


def read_count(field: Field) -> int:
    return field.whole(0, MAX_COUNT)
