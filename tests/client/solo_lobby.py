"""Opening a solo lobby, and changing it."""


def lobby_of(desk, button="Play solo"):
    desk.use(button)
    if button == "Play solo":
        desk.use("More options")
    desk.wait_for_text("HOUSE RULES")
    return desk.app.session


def bots(session):
    return [seat.bot for seat in session.snapshot().seats if seat.bot]


def change(desk, control):
    """Uses a control, and waits until the window has the lobby's answer."""
    session, before = desk.app.session, desk.app.session.snapshot()
    desk.use(control)
    desk.wait_until(lambda: session.snapshot() != before)
    desk.wait(0.1)
