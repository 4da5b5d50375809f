from pnp.rules import Pile, everyone, nobody, players, rules, tie, turns, win


def play():
    deck, table = Pile("cards", seen_by=nobody), Pile(seen_by=everyone)
    hands = [Pile(seen_by=player) for player in players]
    deck.shuffle()
    for hand in hands:
        for n in range(rules.hand):
            hand.add(deck.draw())
    table.add(deck.draw())
    for me in turns():
        hand = hands[me.seat]
        fits = [card for card in hand if card.suit == table[-1].suit or card.rank == table[-1].rank]
        if len(fits) > 0:
            card = me.choose("Play a card", fits)
            hand.remove(card)
            table.add(card)
        elif len(deck) > 0:
            hand.add(deck.draw())
        else:
            tie()
        if len(hand) == 0:
            win(me)
