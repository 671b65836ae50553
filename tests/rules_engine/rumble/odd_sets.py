"""Seeded sets of cards with effects drawn at random from the whole vocabulary."""

from random import Random

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.snapshot import read_card


def some(rng, chance, **entries):
    return {key.rstrip("_"): value for key, value in entries.items() if rng.random() < chance}


def odd_filter(rng):
    kinds = rng.sample([*fx.PLAYED, "maneuver", "maneuver", "ace", "superstar", "pre_match"], rng.randint(1, 2))
    rare = some(rng, 0.1, subtype=["kick"], title=["Card 3"], trait=[rng.choice(fx.TRAITS)], max_cost=5, min_cost=1)
    rare |= some(rng, 0.04, max_damage="fortitude", min_cost="fortitude")
    return some(rng, 0.8, type=kinds) | rare | some(rng, 0.15, min_damage=rng.randint(0, 5), max_damage=6)


def odd_condition(rng):
    test = rng.choice(["after", "reversed", "from", "in_ring", *fx.MEASURES])
    if test in fx.MEASURES:
        than = rng.choice(["target", rng.randint(0, 9)])
        return {"test": test, "is": rng.choice(fx.COMPARISONS), "than": than} | some(rng, 0.3, who="target")
    if test == "from":
        return {"test": test, "zone": rng.choice(["hand", "arsenal"])}
    return {"test": test, "card": odd_filter(rng)} | some(rng, 0.3, who=rng.choice(["target", "any"]), least=2)


def odd_tally(rng):
    return {"zone": rng.choice(fx.ZONES)} | some(rng, 0.4, who="target", card=odd_filter(rng))


def odd_move(rng):
    move = {"act": "move", "from": rng.choice(fx.SOURCES), "to": rng.choice(fx.DESTINATIONS)}
    count = some(rng, 0.6, count=rng.choice([1, 2, 3, 9, "all"])) | some(rng, 0.1, per=odd_tally(rng))
    return move | count | some(rng, 0.2, up_to=True, card=odd_filter(rng), by=rng.choice(fx.CHOOSERS))


def odd_act(rng, depth=0):
    who = some(rng, 0.45, who=rng.choice([*fx.WHOS, fx.OPPONENT]))
    name = rng.choice(["move"] * 6 + ["modify"] * 12 + ["look", "reorder", "shuffle", "count_out", "choose", "other"])
    if name == "modify":
        what = rng.choice([*fx.AMOUNTS, *fx.SWITCHES])
        act = {"act": name, "what": what} | ({"by": rng.choice([-4, -1, 1, 3])} if what in fx.AMOUNTS else {})
        act |= some(rng, 0.5, for_=rng.choice(fx.DURATIONS), card=odd_filter(rng)) | some(rng, 0.15, per=odd_tally(rng))
        return act | who | some(rng, 0.1, against_you=True, from_=rng.choice(["hand", "arsenal"]))
    if name == "choose" and depth < 2:
        return {"act": name, "options": [[odd_act(rng, depth + 1)] for _ in range(2)]} | who
    return {
        "move": odd_move(rng) | who,
        "look": {"act": "look", "at": rng.choice(["hand", "top"]), "count": rng.randint(1, 3)} | who,
        "reorder": {"act": "reorder", "count": rng.randint(2, 4)} | who,
        "shuffle": {"act": "shuffle"} | who,
        "count_out": {"act": "count_out", "max_arsenal": rng.randint(0, 20)} | who,
    }.get(name, {"act": rng.choice(["copy_damage", "end_turn"])})


def odd_effect(rng):
    if rng.random() < 0.03:
        return rng.choice([{"only_after": odd_filter(rng)}, {"only_if": [odd_condition(rng)]}])
    effect = {"do": [odd_act(rng) for _ in range(rng.choice([1, 1, 2]))]}
    effect |= some(rng, 0.7, when=rng.choice([*fx.WHENS, "in_ring", "in_ring", "activate"]))
    extras = {"card": odd_filter(rng), "may": True, "pay": [odd_move(rng)], "limit": rng.randint(1, 2)}
    return effect | some(rng, 0.2, if_=[odd_condition(rng)], **extras)


def odd_card(rng, number, types, **details):
    card = {"id": f"c{number}", "name": f"Card {number}", "modes": [{"type": each} for each in types], **details}
    for mode in card["modes"]:
        mode["effects"] = []
        if mode["type"] in fx.PLAYED:
            mode["cost"] = rng.choice([0, 0, 0, 3, 8, 90])
            mode["throw_out"] = mode["type"] != "reversal" and rng.random() < 0.05
        wanted = rng.randint(0, 2) + (mode["type"] == "reversal")
        while len(mode["effects"]) < wanted:
            reverse = {"do": [{"act": "reverse", "card": odd_filter(rng)}]} | some(rng, 0.2, if_=[odd_condition(rng)])
            reverse |= some(rng, 0.3, pay=[odd_move(rng)])
            mode["effects"].append(reverse if mode["type"] == "reversal" and not mode["effects"] else odd_effect(rng))
            try:
                read_card(card)
            except fx.EffectError:
                mode["effects"].pop()
    return card


def odd_set(seed):
    rng = Random(seed)
    cards = [odd_card(rng, n, ["superstar"], hand_size=rng.choice([0, 5, 9, 9, 58]), value=n // 2) for n in range(3)]
    for number in range(3, 33):
        types = rng.sample([*fx.PLAYED, "action", "reversal"], 1) if number % 5 else rng.sample(fx.PLAYED, 2)
        traits = [trait for trait in ("permanent", "rms") if rng.random() < 0.15]
        numbers = {"damage": rng.randint(0, 6), "stun": rng.randint(0, 2)}
        cards.append(odd_card(rng, number, types, traits=traits, **numbers, **some(rng, 0.3, subtypes=["kick"])))
    cards += [odd_card(rng, number, [rng.choice(fx.PRE_MATCH)]) for number in range(33, 41)]
    decks = {
        f"c{star}": {f"c{n}": 3 for n in rng.sample(range(3, 33), 20)}
        | {f"c{n}": 2 for n in rng.sample(range(33, 41), 4)}
        for star in range(3)
    }
    return {"cards": cards, "decks": decks}
