from pnp.rules import Pile, nobody, players, roll, win


def settle(winner, chips):
    """Winning two chips wins the game, and one wins it three times in four: so shares stand for chips."""
    if chips == 2:
        win(winner, because="two chips")
    if roll(4) > 1:
        win(winner, because="one chip")
    win(players[1 - winner.seat], because="an upset")


def play():
    deck = Pile("cards", seen_by=nobody)
    deck.shuffle()
    hands = [Pile(seen_by=player) for player in players]
    for hand in hands:
        hand.add(deck.draw())
    stake = 1
    for bettor in players:
        if bettor.choose("Bet?", ["check", "bet"]) == "bet":
            if players[1 - bettor.seat].choose("Call?", ["fold", "call"]) == "fold":
                settle(bettor, 1)
            stake = 2
            break
    settle(players[0] if hands[0][0].rank > hands[1][0].rank else players[1], stake)
