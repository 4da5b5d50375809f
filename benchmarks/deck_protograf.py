"""The deck of deck.py in protograf 0.6, which needs Python 3.13. Lengths are cm."""

from protograf import Card, Create, Data, Deck, Save, T, image, rectangle, text

Create(filename="protograf.pdf", margin_left=0.9, margin_right=0.9, margin_top=1.4, margin_bottom=1.4)
Data(filename="deck.csv")
Deck(width=6.35, height=8.89)
Card("all", rectangle(x=0, y=0, width=6.35, height=8.89))
Card("all", text(text=T("{{ title }}"), x=0.4, y=0.8, align="left", font_size=11))
Card("all", text(text=T("{{ cost }}"), x=5.95, y=0.8, align="right", font_size=11))
Card("all", image(T("{{ image }}"), x=0.4, y=1.1, width=5.55, height=3.7))
Card(
    "all",
    text(text=T("{{ text }}"), x=0.4, y=5, width=5.55, height=3.6, wrap=True, align="left", font_size=8),
)
Save()
