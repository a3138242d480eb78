import json
import sys

from core.notation.actions import write_action
from core.notation.read_position import read_position
from tests.sparring.opponents import OPPONENTS

plan = []
for line in sys.stdin:
    state = read_position(json.loads(line)["position"])
    plan = plan or list(OPPONENTS[sys.argv[1]](state))
    print(json.dumps(write_action(plan.pop(0), state.board.grid)), flush=True)
