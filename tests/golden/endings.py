"""Comparing a campaign's lists with what a release showed."""


def assert_as_they_were(recorded, listed, what):
    """`listed(name)` gives a list as it is today. It may have gained fields, and must keep those that it had.

    The first action under engine 3, such as the new epoch of a moved log, gives a house's unplayed members to its
    player and replaces a regent whom another player plays. Those are the only differences allowed.
    """
    if not recorded:
        return
    house_players = {house["id"]: house["player"] for house in listed("dynasties")}
    players = {person["id"]: person["player"] for person in listed("characters")}
    for name, then in recorded.items():
        for item, old in zip(listed(name), then, strict=True):
            allowed = [old]
            if name == "characters" and old["alive"] and old["player"] is None:
                allowed.append(old | {"player": house_players.get(old["dynasty"])})
            if name == "dynasties" and players.get(old["regent"]) not in (None, house_players[old["id"]]):
                allowed.append(old | {"regent": item["regent"]})
            assert {field: item[field] for field in old} in allowed, f"The {name} of {what} have changed: {old}"
