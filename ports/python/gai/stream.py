"""Random draws (2.3)."""

MASK = 0xFFFFFFFF


class Stream:
    """A Mulberry32 generator."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def draw(self) -> float:
        t = self.state = (self.state + 0x6D2B79F5) & MASK
        t = ((t ^ (t >> 15)) * (t | 1)) & MASK
        t ^= (t + (t ^ (t >> 7)) * (t | 61)) & MASK
        return (t ^ (t >> 14)) / 4294967296
