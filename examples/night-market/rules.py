from pnp.rules import Pile, leaders, nobody, players, turns, win


def play():
    deck, stall = Pile("cards", seen_by=nobody), Pile()
    deck.shuffle()
    for me in players:
        me.coins, me.stars = 2, me.seat
    for me in turns():
        deck.deal(stall, 3 - len(stall))
        card = me.choose("Buy a card", [c for c in stall if c.cost <= me.coins], otherwise="work")
        if card == "work":
            me.coins += 2
        else:
            stall.remove(card)
            me.coins, me.stars = me.coins - card.cost, me.stars + card.stars
        if me.stars >= 12 or len(deck) == 0:
            win(*leaders([player.stars for player in players]))
