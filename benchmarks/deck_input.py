"""The decks that deck.py and deck_photos.py give to every tool."""

import csv
import itertools
import random
from pathlib import Path

from PIL import Image, ImageChops

PICTURE_COUNT = 10
PICTURE_SIZE_PX = (600, 400)
CARD_SIZE_PX = (750, 1050)
WORDS_ON_A_CARD = 40
VOCABULARY_SIZE = 3000


def write_pictures(folder: Path) -> None:
    """Soft patches of colour under grain, which compress about as badly as a photograph does."""
    chance = random.Random(1)
    for number in range(PICTURE_COUNT):
        patches = Image.frombytes("RGB", (12, 8), chance.randbytes(12 * 8 * 3))
        noise = Image.frombytes(
            "RGB", PICTURE_SIZE_PX, chance.randbytes(3 * PICTURE_SIZE_PX[0] * PICTURE_SIZE_PX[1])
        )
        picture = ImageChops.add(patches.resize(PICTURE_SIZE_PX), noise.point(lambda value: value // 16))
        picture.save(folder / f"art{number}.png")


def write_photo_deck(folder: Path, card_count: int, suffix: str) -> None:
    """A different photograph for each whole card, at 300 dpi, and deck.csv to list them."""
    chance = random.Random(3)
    noise = Image.frombytes("RGB", CARD_SIZE_PX, chance.randbytes(3 * CARD_SIZE_PX[0] * CARD_SIZE_PX[1]))
    grain, names = noise.point(lambda value: value // 8), [f"{n}.{suffix}" for n in range(card_count)]
    for name in names:
        patches = Image.frombytes("RGB", (8, 12), chance.randbytes(8 * 12 * 3))
        picture = ImageChops.add(patches.resize(CARD_SIZE_PX, Image.Resampling.BILINEAR), grain)
        picture.save(folder / name, **({"compress_level": 1} if suffix == "png" else {"quality": 85}))
    (folder / "deck.csv").write_text("\n".join(["image", *names]), encoding="utf-8")


def write_table(path: Path, card_count: int) -> None:
    """Words are invented, and as unequally common as in a real language (Zipf's law)."""
    chance = random.Random(2)
    syllables = [consonant + vowel for consonant in "bcdfghklmnprstvw" for vowel in "aeiou"]
    words = ["".join(chance.choices(syllables, k=chance.randint(1, 3))) for _ in range(VOCABULARY_SIZE)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, VOCABULARY_SIZE + 1)))
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["title", "cost", "text", "image"])
        for number in range(card_count):
            title = f"{' '.join(chance.choices(words, k=2)).title()} {number + 1}"
            text = " ".join(chance.choices(words, cum_weights=weights, k=WORDS_ON_A_CARD)).capitalize() + "."
            table.writerow([title, chance.randint(0, 9), text, f"art{number % PICTURE_COUNT}.png"])
