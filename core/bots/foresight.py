"""The top of the ladder: it plays its best few turns a little way on in its head before it chooses one."""

from collections import Counter
from contextlib import suppress
from itertools import cycle, islice
from math import log

from core.actions import Action
from core.bots import pilot
from core.bots.candidates import candidates
from core.bots.strategy.ending import suited_to_ending
from core.bots.styles import HARD, NORMAL
from core.cards import DECK, HIDDEN
from core.dice import Dice
from core.engine import apply_all
from core.errors import IllegalAction
from core.review.chances import chances_in
from core.setup import deck_list
from core.state import State

KEEN = HARD._replace(patience=0.945, fuel=0.09, raid=0.78, guard=1.15, caution=0.4, card_price=0.1, late_fuel=0.35)


def play(state, dice):
    return pilot.actions_of(pilot.plan(state, KEEN._replace(thorough=True)))
