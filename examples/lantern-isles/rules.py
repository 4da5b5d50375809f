from pnp.rules import Board, Pile, leaders, nobody, players, reachable, roll, rules, show, turns, win

chart = Board()
isles, deck, market = Pile("isles", seen_by=nobody), Pile("cards", seen_by=nobody), Pile()


def boat(me):
    return me.pieces("boats")[0]


def isle_at(square):
    """The tiles lie face down in the order of the chart's squares."""
    return isles[chart.squares.index(square)]


def turn_up(square):
    if square.tile is None:
        square.put(isle_at(square))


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
            show(isle_at(me.choose("Look at a tile", chart.squares)), to=me)
    elif card.name == "Squall":
        rival = me.next_player()
        me.choose("Move the other boat", boat(rival).square.neighbours).put(boat(rival))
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
    turn_up(chart.named("c2"))
    deck.deal(market, 3)
    for me in players:
        me.coins, me.stars, me.cards = rules.coins, 0, Pile()
        chart.named("c2").put(boat(me))
    for me in turns():
        more = weather(me)
        if owned(me, "Lookout"):
            show(isle_at(me.choose("Look at a tile", boat(me).square.neighbours)), to=me)
        wind = roll("wind")
        steps = more + (1 if wind == "coin" else wind)
        square = me.choose("Sail", reachable(boat(me).square, steps, exactly=True))
        square.put(boat(me))
        turn_up(square)
        isle = square.tile
        me.coins += isle.coins + (wind == "coin") + owned(me, "Woodcutter") * (isle.name == "forest")
        me.coins = min(10, me.coins + 2 * owned(me, "Pearl Diver") * (isle.name == "sea"))
        for_sale = [card for card in market if can_buy(me, card, isle)]
        card = me.choose("Buy a card?", for_sale, otherwise="pass") if for_sale else "pass"
        if card != "pass":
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
