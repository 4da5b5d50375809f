from pnp.rules import Pile, leaders, nobody, players, roll, rules, show, turns, win

SPOTS = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if abs(x + y) <= 2]
STEPS = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
NEXT_TO = [[SPOTS.index((x + a, y + b)) for a, b in STEPS if (x + a, y + b) in SPOTS] for x, y in SPOTS]
MIDDLE = SPOTS.index((0, 0))
isles, deck, market = Pile("isles", seen_by=nobody), Pile("cards", seen_by=nobody), Pile()


def ends(path, steps):
    """Where a boat can stop, entering no tile twice."""
    if steps == 0:
        return [path[-1]]
    return [end for spot in NEXT_TO[path[-1]] if spot not in path for end in ends([*path, spot], steps - 1)]


def pick(me, prompt, spots):
    return isles.index(me.choose(prompt, [isles[spot] for spot in range(len(SPOTS)) if spot in spots]))


def owned(me, name):
    return sum(name in (card.name, card.type) for card in me.cards)


def weather(me):
    """Gives how many more tiles the boat sails."""
    held = [card for card in me.cards if card.type == "Weather"]
    card = me.choose("Play a weather card?", held, otherwise="wait") if held else "wait"
    if card == "wait":
        return 0
    me.cards.remove(card)
    deck.add(card, underneath=True)
    if card.name == "Clear Night":
        for _ in range(3):
            show(me.choose("Look at a tile", isles), to=me)
    elif card.name == "Squall":
        rival = me.next_player()
        rival.spot = pick(me, "Move the other boat", NEXT_TO[rival.spot])
        paid = min(1, rival.coins)
        rival.coins, me.coins = rival.coins - paid, me.coins + paid
    return 2 if card.name == "Fair Wind" else 0


def can_buy(me, card, isle):
    if card.name == "The Great Lamp" and owned(me, "Beacon") < 2:
        return False
    needs = "village" if card.name == "Harbour Light" else "peak" if card.name == "Cliff Fire" else isle.name
    return card.cost <= me.coins and isle.name == needs


def play():
    isles.shuffle()
    deck.shuffle()
    show(isles[MIDDLE])
    deck.deal(market, 3)
    for me in players:
        me.spot, me.coins, me.stars, me.cards = MIDDLE, rules.coins, 0, Pile()
    for me in turns():
        more = weather(me)
        if owned(me, "Lookout"):
            show(isles[pick(me, "Look at a tile", NEXT_TO[me.spot])], to=me)
        wind = roll("wind")
        me.spot = pick(me, "Sail", ends([me.spot], more + (1 if wind == "coin" else wind)))
        isle = isles[me.spot]
        show(isle)
        me.coins += isle.coins + (wind == "coin") + owned(me, "Woodcutter") * (isle.name == "forest")
        me.coins = min(10, me.coins + 2 * owned(me, "Pearl Diver") * (isle.name == "sea"))
        for_sale = [card for card in market if can_buy(me, card, isle)]
        card = me.choose("Buy a card?", for_sale, otherwise="save") if for_sale else "save"
        if card != "save":
            market.remove(card)
            me.cards.add(card)
            me.coins, me.stars = me.coins - card.cost, me.stars + card.points
            deck.deal(market, 1)
        elif rules.restock and len(deck) > 0:
            oldest = market[0]
            market.remove(oldest)
            deck.add(oldest, underneath=True)
            deck.deal(market, 1)
        if owned(me, "Beacon") == 3 or not any(card.type == "Beacon" for card in [*market, *deck]):
            win(*leaders([(player.stars, player.coins) for player in players]))
