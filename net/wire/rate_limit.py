"""A token bucket on the caller's clock."""


class RateLimit:
    def __init__(self, per_second: float, burst: float | None = None) -> None:
        self._per_second = per_second
        self._burst = self._left = burst or per_second
        self._counted_at: float | None = None

    def has(self, now: float) -> bool:
        if self._counted_at is not None:
            self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._left >= 1

    def spend(self, amount: float = 1) -> None:
        """May run into debt, which takes that much longer to pay off."""
        self._left -= amount
