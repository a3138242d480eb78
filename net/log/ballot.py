"""The vote on dropping the writer at one head.

It needs a `yes` from every voter, and only a voter that will never say `yes` says `no`. So a ballot cannot both pass
and fail, however the messages are delayed.
"""

from dataclasses import dataclass

from net.log.state import LogState


@dataclass(frozen=True)
class Ballot:
    voters: frozenset[int]
    yes: frozenset[int]
    no: frozenset[int]
    writer_resigned: bool

    @property
    def can_pass(self) -> bool:
        """Of two players, neither may vote the other out."""
        return not self.no and len(self.voters) >= (1 if self.writer_resigned else 2)

    @property
    def passed(self) -> bool:
        return self.can_pass and self.yes == self.voters

    @property
    def undecided(self) -> frozenset[int]:
        return self.voters - self.yes


def voters_at(log_state: LogState) -> frozenset[int]:
    if log_state.state is None or log_state.over:
        return frozenset()
    return frozenset(log_state.active) - {log_state.writer}
