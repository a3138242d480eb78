"""Small positions for tests of a turn."""

FAR_PLANET = {"at": [12, 10]}


def flying(column, row, speed, fuel=10, owner="Zarv", heading="E"):
    return {"owner": owner, "at": [column, row], "speed": speed, "dir": heading, "fuel": fuel}


def position(*ships, planets=(), cards=(), **more):
    cards = [{"at": [column, row], "card": card} for column, row, card in cards]
    return {"ships": list(ships), "planets": [*planets, FAR_PLANET], "cards": cards, **more}
