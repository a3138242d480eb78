"""What `net` has to tell a player, as codes with values. The sentences are in client/text/reasons.py."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

# JSON events print these, so a code keeps its name and meaning for ever.
Code = Literal[
    # Lines in the chat, and why Ready was cleared.
    "joined", "left", "resigned", "dropped", "returned", "out_of_turn", "move_rejected", "desync_saved", "port_taken",
    "deal_abandoned", "chat_too_fast", "spectators_cannot_chat", "rules_changed", "start_changed", "seat_changed",
    "has_paused", "has_unpaused", "took_hint", "time_ran_out", "time_ran_out_unfinished", "stepped_out", "has_voted",
    "seat_refused", "latecomer_admitted", "lost_at_start", "not_followed", "password_set", "password_removed",
    "turn_refused", "back_in_match",
    "teams_changed", "uneven_teams", "needs_two_decks", "no_room_for_bots",
    "announced", "paused_all", "may_start_without", "reserved", "not_due",
    # Typed addresses and discovery.
    "address_too_long", "address_missing", "address_not_ipv4", "bad_port", "bad_numbers", "not_one_computer",
    "not_an_address", "no_such_interface", "offline", "cannot_search",
    "invite_damaged", "invite_newer", "invite_unanswered", "impostor", "paste_too_long",
    # Opening, joining and leaving.
    "wrong_password", "needs_password", "removed", "full", "begun", "crowded", "no_spectators", "lobby_closed",
    "other_game", "other_version", "not_a_game", "refused", "timed_out", "unreachable", "unknown_host", "no_address",
    "host_lost", "reconnecting", "cannot_listen", "bad_start", "you_left", "fault", "runtime_failed", "no_password",
    # A match that cannot simply go on.
    "rematch_opened", "continuation_opened", "void", "result_flagged", "deal_unanswered", "deal_out_of_reach",
    "awaiting_votes", "seat_taken", "awaiting_return", "desync", "desync_elsewhere", "illegal_move", "out_of_reach",
    "idle", "cannot_write",
    "paused", "has_left", "seat_asked", "awaiting_admission", "vote_blocked", "played_on", "went_on",
    "lobby_wanted", "awaiting_lobby",
    # Advice, causes and offences, which complete those.
    "players_decide", "can_vote", "can_vote_in", "away_too", "wait_or_continue", "needs_disk", "waits_for_disk",
    "not_saved", "replay_not_saved", "disk_refuses", "proved", "proved_by", "evidence_saved", "this_computer",
    "rejected_here", "first_difference", "report_saved", "details_saved", "diagnostic",
    "dealt_again", "anyone_resumes", "may_continue", "may_give_up_deal", "won", "final_points",
    "signed_twice", "cheated_in_deal", "voted_both_ways", "too_many_entries",
    # The evening.
    "nobody_found", "no_player_key", "bad_player_key", "shared_player_key", "room_failed",
    # Files. The last three lines say what is wrong with a `file`.
    "journal", "replay", "saved_match", "in_use", "cannot_open", "cannot_resume", "watch_only", "bad_file",
    "unreadable", "empty", "too_large", "foreign", "wrong_kind", "newer_format", "other_format", "other_journal",
    "other_rules", "damaged", "damaged_at", "damaged_block", "damaged_record", "cut_at", "cut_record", "seal_broken",
    "false_summary", "false_result", "bad_record", "bad_entry", "void_replay", "unfinished", "too_many_records",
]  # fmt: skip


@dataclass(frozen=True, init=False)
class Reason:
    """A code, and the values that its sentence names. A value may be another Reason, or a tuple of names.

    A value called `cause` is a technical diagnostic, from the system or a failed check, and is shown as it is.
    """

    code: Code
    values: dict[str, object] = field(hash=False)

    def __init__(self, code: Code, **values: object) -> None:
        vars(self).update(code=code, values=values)


class Remedy(Enum):
    """What the player can do about a trouble."""

    PASSWORD = auto()  # Join again with the right password.
    DROP = auto()  # Send VoteToDrop.
    CONTINUE = auto()  # Send PlayAgain, to go on from the current position.
    FOLLOW = auto()  # Send Follow.
    RETURN = auto()  # Send TakeSeatsBack.
    UNPAUSE = auto()  # Send SetPaused.
    ADMIT = auto()  # Send AnswerLatecomer,
    REFUSE = auto()  # one way or the other.


@dataclass(frozen=True)
class Trouble:
    """Why a session cannot simply go on. `reason` and `advice` make the top line, and `causes` its detail."""

    reason: Reason
    remedies: tuple[Remedy, ...] = ()
    advice: Reason | None = None
    causes: tuple[Reason, ...] = ()
    address: str = ""  # Where to join with the password.


class Problem(Exception):
    """An error that a player may be told about."""

    def __init__(self, code: Code, **values: object) -> None:
        self.reason = Reason(code, **values)

    def about(self, file: object) -> Reason:
        """For a problem with a file's contents, whose reader does not know the file's name."""
        return Reason(self.reason.code, file=file, **self.reason.values)


class ReplayError(Problem):
    """A replay that was judged and failed or, if `unreadable`, a file that this version cannot judge."""

    def __init__(self, problem: Reason, *, unreadable: bool) -> None:
        super().__init__("bad_file", problem=problem)
        self.unreadable = unreadable
