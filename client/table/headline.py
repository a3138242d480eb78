"""The line that says what to do or who is awaited, with its buttons."""

from client.table import route_notes
from client.table.commands import Do
from client.table.follower import Follower
from client.table.hints import Hints
from client.table.inspector import Inspector
from client.table.log import NAME, summary
from client.table.mode import Mode
from client.table.moments import line_for
from client.table.preview import Preview
from client.table.remedies import remedy_buttons
from client.table.turn_input import TurnInput
from client.table.view import Button, Headline
from client.text import reasons
from client.text.catalogue import tr
from client.text.keys import key_for
from client.text.names import label_of, with_full_stop
from client.text.people import People
from core.actions import Accept
from core.engine import apply
from core.scoring import standing
from core.state import State, SwapQuestion
from net.types.snapshots import Phase


def headline(match: Follower, inspector: Inspector, hints: Hints | None) -> Headline:
    snapshot, preview = match.snapshot, inspector.preview
    if snapshot.playing_out:
        return Headline(tr("Playing out"), tr("Bots are finishing the match."))
    if match.paused:
        line = Headline(tr("Paused"), "")
    else:
        line = _own_turn(match, match.turn, preview, hints) if match.turn else _waiting(match)
        line = _thinking_ahead(line, match, inspector, hinting=bool(hints and hints.text))
        line = _with_news(line, match, preview)
    in_mid_step = line.ours and (line.alarm or preview.card or preview.state.pending)
    if not (trouble := snapshot.trouble) or in_mid_step:
        return line
    if snapshot.phase is Phase.VOID:
        line = Headline(tr("Stopped"), "")
    text = reasons.headline(match.people.with_marks(trouble))
    return line._replace(
        text=text, aside="", detail=reasons.detail(trouble), alarm=True, buttons=remedy_buttons(trouble)
    )


def turn_of(home: str, people: People, text: str, aside: str = "") -> Headline:
    return Headline(tr("{player}'s turn", player=people.name_of(home)), text, aside, home)


def _with_news(line: Headline, match: Follower, preview: Preview) -> Headline:
    """A moment's line comes first, and what there is to do moves aside. It never hides a question or a warning."""
    news, beat = match.playback.news, match.playback.beat
    if not news or not match.people.seats or line.alarm:
        return line
    is_needed = line.caution or preview.state.pending or match.mode is Mode.PASSING or (beat and not news.is_great)
    if is_needed and not (beat and beat.moment):
        return line
    text = line_for(news, match.people, match.viewer, match.shown_turns)
    aside = line.text if not beat or (beat.foreign and not beat.moment) else ""
    return line._replace(text=text, aside=aside, caution=False, doer=news.player)


def _waiting(match: Follower) -> Headline:
    state, people, acting = match.playback.state, match.people, match.snapshot.acting
    if match.mode is Mode.REPLAYING:
        text = tr("The last round again: {player}'s turn.", player=people.who(state.turn))
        return Headline(tr("Replay"), text, tr("Click to skip"))
    if match.mode is Mode.PASSING and acting:
        return turn_of(acting, people, tr("Pass the computer to {name}.", name=people.who(acting)))
    if state.over:
        return Headline(tr("Game over"), tr("Counting the planets…"))
    name = people.who(state.actor) if people.seats else label_of(state.actor, match.snapshot.seats)
    if (beat := match.playback.beat) and beat.step:
        text = summary(beat.state, beat.step, people).replace(NAME, name)
    elif beat:
        text = tr("{name} is moving.", name=name)
    elif state.actor == match.viewer:
        text = tr("Sending your turn…")
    elif state.actor == state.turn:
        text = tr("{name} is thinking…", name=name)
    else:
        text = tr("{name} is considering the swap…", name=name)
    return turn_of(state.actor, people, text)


def _own_turn(match: Follower, turn: TurnInput, preview: Preview, hints: Hints | None) -> Headline:
    state, people = turn.state, match.people
    line = turn_of(state.actor, people, preview.prompt, preview.aside)._replace(ours=True)
    if len(match.locals) == 1:
        line = line._replace(badge=tr("Your turn"))
    if isinstance(state.pending, SwapQuestion):
        values = {"player": people.who(state.turn), "scores": _scores_after_swap(state, people)}
        text = tr("{player} offers to swap homes back. Scores then: {scores}.", **values)
        answers = Button(tr("Accept"), Do.ACCEPT, "accept", "primary"), Button(tr("Decline"), Do.DECLINE, "decline")
        line = line._replace(badge=tr("Swap?"), text=text, aside="", buttons=answers)
    if turn.ending().confirming:
        text = with_full_stop(turn.ending().dangers[0].text)
        return line._replace(text=text, aside=tr("Press again, or undo"), alarm=True)
    has_landed = not match.playback.beat or match.playback.beat.moment
    if has_landed and (offer := turn.swap_on_offer()):
        line = line._replace(buttons=(_swap_button(apply(state, offer)[0], people, turn.confirming_offer),))
    if turn.confirming_offer:
        return line._replace(text=tr("An offer makes your move final. Press again, or undo."), aside="", alarm=True)
    if not hints:
        return line
    if hints.text:
        line = line._replace(text=hints.text, aside=tr("{key} does it", key=key_for("confirm")) if hints.shown else "")
    return line._replace(buttons=(*line.buttons, Button(tr("Hint"), Do.HINT, "hint")))


def _swap_button(offered: State, people: People, confirming: bool) -> Button:
    effect = tr(
        "You each get your own home back. Scores after it: {scores}.", scores=_scores_after_swap(offered, people)
    )
    tip = "\n".join((effect, tr("This makes your turn so far final.")))
    swap = Button(tr("Offer home swap"), Do.OFFER_SWAP, "offer_swap", "primary", tip, "Offer home swap")
    return swap._replace(label=tr("Make it final and offer"), style="danger") if confirming else swap


def _scores_after_swap(offered: State, people: People) -> str:
    after, _ = apply(offered, Accept())
    return " · ".join(f"{people.who(side)}: {standing(after, side).points}" for side in (offered.turn, offered.actor))


def _thinking_ahead(line: Headline, match: Follower, inspector: Inspector, *, hinting: bool) -> Headline:
    turn, plan, preview = match.drafting, match.plan, inspector.preview
    if line.alarm or (turn and turn.state.actor != turn.state.turn) or (match.playback.beat and not match.turn):
        return line
    if inspector.rival:
        text = tr("Where {player} can end their next move, with no new card.", player=match.people.who(inspector.rival))
        return line._replace(text=text, aside=tr("Rings are landings"))
    if inspector.cursor is not None and inspector.finder.question:
        keys = {"planet": key_for("routes"), "ship": key_for("next"), "back": key_for("back")}
        aside = tr("{planet} next planet, {ship} other ship, {back} stops", **keys)
        return line._replace(text=tr("Pick a planet to fly to."), aside=aside)
    notice = match.plans.notice(turn) if turn and match.plans and not (preview.card or hinting) else None
    if notice and turn and not (notice.is_success and ((plan and not plan.is_idle) or preview.refuelling)):
        text = route_notes.notice_text(turn.state, notice, match.people)
        return line._replace(text=text, aside="", caution=not notice.is_success)
    if not plan or not match.caught_up:
        return line
    if plan.queued:
        return line._replace(aside=tr("Your turn is queued, and is played only if its outcome holds"))
    if plan.is_idle:
        return line._replace(aside=tr("Select a ship ({key}) to plan your turn meanwhile", key=key_for("next")))
    return line._replace(text=tr("Planning ahead: {prompt}", prompt=preview.prompt), aside=preview.aside)
