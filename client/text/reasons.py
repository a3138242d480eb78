"""The sentences for what `net` reports: troubles, lines in the chat, and errors."""

from typing import cast

from client.text.catalogue import Phrase, tr_plural
from client.text.names import listed
from client.text.network import explain
from net.types.reasons import Code, Reason, Trouble
from net.types.snapshots import ChatLine

_SENTENCES: dict[Code, Phrase] = {
    "joined": Phrase("{name} joined."),
    "left": Phrase("{name} left."),
    "resigned": Phrase("{name} resigned. A bot plays on."),
    "dropped": Phrase("A bot plays for {name} until they return."),
    "returned": Phrase("{name} is back in the game."),
    "out_of_turn": Phrase("{name} sent a move out of turn. It was ignored."),
    "move_rejected": Phrase("A move by {name} was rejected."),
    "turn_refused": Phrase("Your turn was not played: {cause}."),
    "desync_saved": Phrase("Desync: the computers disagree about a move. A report was saved."),
    "port_taken": Phrase("Port {wanted} is taken, so this game uses port {port}."),
    "deal_abandoned": Phrase("The deal was abandoned, waiting for {name}."),
    "chat_too_fast": Phrase("That was not sent: one line a second, please."),
    "spectators_cannot_chat": Phrase("Spectators cannot chat."),
    "rules_changed": Phrase("The house rules changed."),
    "start_changed": Phrase("The starting position changed."),
    "seat_changed": Phrase("Your seat changed."),
    "teams_changed": Phrase("The teams changed."),
    "uneven_teams": Phrase("Teams must be equal: 2 or 3 each."),
    "needs_two_decks": Phrase("Five or six players need the double deck."),
    "no_room_for_bots": Phrase("This table has only {count} seats, too few for a bot against each person."),
    "has_paused": Phrase("{name} paused the match."),
    "paused_all": Phrase("{name} paused all tables."),
    "announced": Phrase("{name} announces: {text}"),
    "may_start_without": Phrase("You can start without {names} now."),
    "reserved": Phrase("That table's seats are reserved."),
    "not_due": Phrase("That table no longer waits for you."),
    "has_unpaused": Phrase("{name} ended the pause."),
    "took_hint": Phrase("{name} took a hint."),
    "time_ran_out": Phrase("Time ran out for {name}. The turn was played as it stood."),
    "time_ran_out_unfinished": Phrase("Time ran out for {name}. A bot did the least that the rules demand."),
    "stepped_out": Phrase("{name} left the match, and can come back."),
    "has_voted": Phrase("{name} voted for a bot to play for {absent}."),
    "seat_refused": Phrase("{name} said no to a seat for {guest}."),
    "latecomer_admitted": Phrase("{guest} takes a bot's seat. The match goes on, with the cards dealt afresh."),
    "back_in_match": Phrase("The new lobby came to nothing, so you are back in the match."),
    "lost_at_start": Phrase("{name} was lost just as the match began, so everyone is back in the lobby."),
    "not_followed": Phrase("{names} did not come along."),
    "paused": Phrase("Paused by {names}."),
    "has_left": Phrase("{name} has left the match."),
    "seat_asked": Phrase("{guest} asks for the bot's seat at {planet}."),
    "awaiting_admission": Phrase("Waiting for {names} to let {guest} in."),
    "address_too_long": Phrase("That is too long for an address, such as 192.168.1.20 or 192.168.1.20:24816."),
    "address_missing": Phrase(
        "Type the address shown in the host's lobby, such as 192.168.1.20 or 192.168.1.20:24816."
    ),
    "address_not_ipv4": Phrase(
        "Use an IPv4 address with one colon at most, such as 192.168.1.20 or 192.168.1.20:24816."
    ),
    "bad_port": Phrase("The port, after the colon, must be a number from 1 to 65535."),
    "bad_numbers": Phrase("An address has four numbers from 0 to 255, such as 192.168.1.20."),
    "not_one_computer": Phrase("{address} is not the address of one computer. Type the one shown in the host's lobby."),
    "not_an_address": Phrase(
        "That is not a computer's name or an address, such as 192.168.1.20 or 192.168.1.20:24816."
    ),
    "invite_damaged": Phrase("That invite is damaged or cut short. Copy the whole line again."),
    "invite_newer": Phrase("That invite is from a newer version of the game."),
    "invite_unanswered": Phrase("The host of this invite does not answer at {addresses}."),
    "impostor": Phrase("The computer at {where} is not at the table that this invite is for."),
    "paste_too_long": Phrase("That is too much text. Copy the invite alone."),
    "lobby_wanted": Phrase("{name} asks you to open a new lobby."),
    "awaiting_lobby": Phrase("Waiting for {name} to open the new lobby."),
    "no_such_interface": Phrase("This computer has no network with the address {address}."),
    "offline": Phrase("This computer is not connected to a network."),
    "cannot_search": Phrase("This computer cannot search for games ({cause}). Join by address."),
    "wrong_password": Phrase("Wrong password."),
    "needs_password": Phrase("This game needs a password."),
    "no_password": Phrase("That game has no password, so anyone can join or watch it."),
    "password_set": Phrase("The host set a new password."),
    "password_removed": Phrase("The host removed the password."),
    "removed": Phrase("The host removed you from this game."),
    "full": Phrase("That game has no room for you."),
    "begun": Phrase("That match has already begun."),
    "crowded": Phrase("That computer cannot take any more spectators."),
    "no_spectators": Phrase("That computer does not let spectators in."),
    "lobby_closed": Phrase("The host closed the lobby."),
    "other_game": Phrase("That game is no longer there."),
    "other_version": Phrase(
        "That game is version {theirs} (rules {their_rules}) and yours is {ours} (rules {our_rules})."
    ),
    "not_a_game": Phrase("Something answered at {where}, but not an open lobby or match."),
    "no_address": Phrase("That game gives no address."),
    "host_lost": Phrase("The connection to the host was lost."),
    "reconnecting": Phrase("Reconnecting to the host..."),
    "cannot_listen": Phrase("Cannot listen for other players on {where}."),
    "this_computer": Phrase("this computer"),
    "bad_start": Phrase("A match cannot start there: {cause}."),
    "you_left": Phrase("You left."),
    "fault": Phrase("Something went wrong. A match that had begun is saved: resume it."),
    "runtime_failed": Phrase("The game's network part failed."),
    "rematch_opened": Phrase("{name} has opened a rematch."),
    "continuation_opened": Phrase("{name} has opened a lobby to continue from here."),
    "void": Phrase("The match is void: {offence}."),
    "result_flagged": Phrase("The result stands, but {offence}."),
    "deal_unanswered": Phrase("The deal is waiting for {name}, who does not answer."),
    "deal_out_of_reach": Phrase("The deal is waiting for {name}, who is out of reach."),
    "awaiting_votes": Phrase("Waiting for {names} to vote on dropping {name}."),
    "vote_blocked": Phrase("{names} left during a vote."),
    "played_on": Phrase("{name} has played on without you."),
    "went_on": Phrase("The match went on without you."),
    "final_points": Phrase("Points: {points}. You can watch it under Replays."),
    "dealt_again": Phrase("Hands will be dealt again."),
    "anyone_resumes": Phrase("Timers and ballots stand still. Any player can resume."),
    "may_continue": Phrase(
        "The match is saved, and goes on as soon as they are back. "
        "Or continue without them: a new match from this position, with the cards dealt afresh."
    ),
    "may_give_up_deal": Phrase("The same deal goes on when they are back. Or give it up, and open a new lobby."),
    "seat_taken": Phrase("The others let a bot play for you. Take your seat back when ready."),
    "awaiting_return": Phrase("A bot played for you. Waiting for {name} to let you back in."),
    "desync": Phrase("Desync: {name}'s move does not fit this game."),
    "desync_elsewhere": Phrase("Desync: waiting for {name}, whose game differs."),
    "illegal_move": Phrase("{name} sent a move that is not allowed."),
    "out_of_reach": Phrase("Waiting for {name}, who is out of reach."),
    "nobody_found": Phrase("No other player is here, and no computer has this match's result."),
    "no_player_key": Phrase("You cannot join an organised evening: {path} cannot be used ({cause})."),
    "bad_player_key": Phrase(
        "You cannot join an organised evening: {path} is damaged or from a newer version. "
        "Move it away to start as a new player."
    ),
    "shared_player_key": Phrase(
        "The computer at {address} has a copy of your player.key, so you may be taken for each other. "
        "On one of them, move it out of the data folder and restart the game."
    ),
    "room_failed": Phrase("The ranking has stopped because of an error ({cause}). Restart the game to bring it back."),
    "idle": Phrase("Waiting for {name}, who has not moved for a long time."),
    "cannot_write": Phrase("Cannot write to the data folder."),
    "players_decide": Phrase("The players can wait, or carry on with a bot."),
    "can_vote": Phrase("You can vote for a bot to play on."),
    "can_vote_in": Phrase("You can vote for a bot in {seconds} s."),
    "wait_or_continue": Phrase("Wait, or continue."),
    "needs_disk": Phrase("A match with others needs it."),
    "waits_for_disk": Phrase("The match waits until it can."),
    "not_saved": Phrase("This match is not being saved."),
    "replay_not_saved": Phrase("The replay is not saved."),
    "disk_refuses": Phrase("The disk refuses"),
    "proved": Phrase("Their own signature proves it."),
    "proved_by": Phrase("Their own signature proves it: {cause}."),
    "evidence_saved": Phrase("The evidence is in {path}"),
    "rejected_here": Phrase("Here, {cause}."),
    "first_difference": Phrase("The first difference is in {field}."),
    "report_saved": Phrase("A report is in {path}."),
    "details_saved": Phrase("The details are in {path}"),
    "signed_twice": Phrase("{name} signed two different moves for one turn"),
    "cheated_in_deal": Phrase("{name} cheated in the deal"),
    "voted_both_ways": Phrase("{name} voted both ways in one ballot"),
    "too_many_entries": Phrase("it has reached {count:,} entries"),
    "journal": Phrase("journal"),
    "replay": Phrase("replay"),
    "saved_match": Phrase("The saved match"),
    "in_use": Phrase("Another copy of the game has that match open."),
    "cannot_open": Phrase("The saved match cannot be opened."),
    "cannot_resume": Phrase("{problem}."),
    "bad_file": Phrase("{problem}."),
    "watch_only": Phrase("{problem}, so you can only watch that match."),
    "unreadable": Phrase("{file} cannot be read: {cause}"),
    "empty": Phrase("{file} is empty"),
    "too_large": Phrase("{file} is too large for a {kind}: over {limit} MiB"),
    "too_many_records": Phrase("{file} holds more than {limit} records, which no match can have"),
    "foreign": Phrase("{file} is not a Cosmic Conquest {kind}"),
    "wrong_kind": Phrase("{file} is a {found}, not a {kind}"),
    "newer_format": Phrase("{file} is from a newer version of the game (format {found}; this one reads {version})"),
    "other_format": Phrase("{file} is from another version of the game (format {found}; this one reads {version})"),
    "other_journal": Phrase("{file} is from another version of the game"),
    "other_rules": Phrase("{file} was recorded under the rules of another version of the game"),
    "damaged": Phrase("{file} is damaged"),
    "damaged_at": Phrase("{file} is damaged at byte {offset}"),
    "damaged_block": Phrase("{file} is damaged in the block at byte {offset}"),
    "damaged_record": Phrase("{file} is damaged in the block at byte {offset} (record {record})"),
    "cut_at": Phrase("{file} is cut short at byte {offset}"),
    "cut_record": Phrase("{file} is cut short in the block at byte {offset} (record {record})"),
    "seal_broken": Phrase("{file} was changed: it does not match its seal at byte {offset}"),
    "false_summary": Phrase("{file} has a false summary: {cause}"),
    "false_result": Phrase("{file} has a false summary (byte {offset}): the moves lead to another result"),
    "bad_record": Phrase("{file} fails at entry {entry} (byte {offset}): {cause}"),
    "bad_entry": Phrase("{file} fails at entry {entry} (byte {offset}), by {name}: {cause}"),
    "void_replay": Phrase("{file} records a void match: {offence}"),
    "unfinished": Phrase("{file} stops at entry {entry}, before the end of the match"),
}

_ASK_FOR_PASSWORD = Phrase("Ask the host for this game's password.")
_WATCH_INSTEAD = Phrase("You can watch it instead.")
_ABOUT_DROPPING = Phrase("If all the other players agree, a bot plays their seat, without cards, until they return.")
_ABOUT_LATECOMERS = Phrase("If every player agrees, the match goes on from here, with the cards dealt afresh.")
_DETAILS: dict[Code, list[Phrase]] = {
    "wrong_password": [_ASK_FOR_PASSWORD],
    "needs_password": [_ASK_FOR_PASSWORD],
    "password_set": [_ASK_FOR_PASSWORD],
    "no_password": [Phrase("You gave one, so you were kept out. Check the game, or ask its host to set it.")],
    "invite_unanswered": [
        Phrase(
            "Their table must be open. Either both of you are on the same VPN, or their router forwards the port and "
            "the invite has their public address."
        )
    ],
    "impostor": [Phrase("It was told neither your name nor the password. Ask the host for a new invite.")],
    "awaiting_lobby": [Phrase("Only their computer can be reached by all the players.")],
    "full": [Phrase("Ask the host to free a seat, or watch the match.")],
    "begun": [_WATCH_INSTEAD],
    "reserved": [_WATCH_INSTEAD],
    "crowded": [Phrase("Try again when someone has stopped watching.")],
    "no_spectators": [Phrase("Try the host's address.")],
    "lobby_closed": [Phrase("Anyone can host a new game.")],
    "other_game": [Phrase("Look for it in the list of games.")],
    "other_version": [
        Phrase(
            "Both need the newer game. On the computer with the higher version, click Share the game, and on the "
            "other, open the address that it shows in a browser."
        )
    ],
    "not_a_game": [Phrase("Check the address and the port against the host's lobby screen.")],
    "host_lost": [Phrase("The lobby has closed. Anyone can host a new game.")],
    "nobody_found": [
        Phrase("The others may have finished without you. Resume when one of them has the game open."),
    ],
    "awaiting_votes": [_ABOUT_DROPPING],
    "seat_asked": [_ABOUT_LATECOMERS],
    "awaiting_admission": [_ABOUT_LATECOMERS],
    "illegal_move": [Phrase("It was rejected: {cause}.")],
    "can_vote": [_ABOUT_DROPPING],
    "can_vote_in": [_ABOUT_DROPPING],
    "cannot_write": [
        Phrase("{cause}: {folder}. Free some space, fix the folder's permissions or choose another with --data-dir.")
    ],
    "cannot_open": [Phrase("{cause}: {path}")],
    "cannot_resume": [Phrase("Playing on from it is not safe. You can still watch the match. The file is {path}")],
}
_CONNECTION_FAILURES: dict[Code, str] = {
    "refused": "refused",
    "timed_out": "timed out",
    "unreachable": "unreachable",
    "unknown_host": "unknown host",
}


def sentence(reason: Reason | None) -> str:
    """Empty for None."""
    if reason is None:
        return ""
    values = _worded(reason)
    if reason.code == "diagnostic":
        return str(values["cause"])
    if reason.code == "away_too":
        count = len(cast(tuple[str, ...], reason.values["names"]))
        return tr_plural("{names} is away too.", "{names} are away too.", count, **values)
    if reason.code == "won":
        return tr_plural("{names} won.", "{names} won.", len(cast(tuple[str, ...], reason.values["names"])), **values)
    if failure := _CONNECTION_FAILURES.get(reason.code):
        return explain(failure, str(values["where"]))[0]
    return _SENTENCES[reason.code](**values)


def headline(trouble: Trouble) -> str:
    """For the top line: about 90 characters at most."""
    return f"{sentence(trouble.reason)} {sentence(trouble.advice)}".rstrip()


def detail(trouble: Trouble) -> str:
    """The likely cause, and what the remedies do. It may be empty."""
    return " ".join([*_details(trouble.reason), *map(sentence, trouble.causes), *_details(trouble.advice)]).strip()


def chat_text(line: ChatLine) -> str:
    return sentence(line.reason) or line.text


def _details(reason: Reason | None) -> list[str]:
    if reason and (failure := _CONNECTION_FAILURES.get(reason.code)):
        return [explain(failure, str(reason.values["where"]))[1]]
    return [phrase(**_worded(reason)) for phrase in _DETAILS.get(reason.code, ())] if reason else []


def _worded(reason: Reason) -> dict[str, object]:
    return {name: _in_words(value) for name, value in reason.values.items()}


def _in_words(value: object) -> object:
    if isinstance(value, Reason):
        return sentence(value)
    return listed(value) if isinstance(value, tuple) else value
