"""Several ways to tell each thing that happens often, so that a story does not repeat itself."""

SETTINGS_OUT = (
    "{who} went over the top with the bomb, and got as far as {end}.",
    "{who} shouldered the bomb and climbed out, to {end}.",
    "Out of the trench came {who} with the bomb, making for {end}.",
)
WADINGS = (
    "{who} waded into {river} at {end}, holding the bomb above the water.",
    "At {end}, {who} stood waist-deep in {river} with the bomb.",
    "{who} slid down the bank with the bomb, into {river} at {end}.",
)
LANDINGS = (
    "{who} came up out of {river} and reached {end}, the bomb still dry.",
    "The bomb was across: {who} had crossed {river}, and lay at {end}.",
    "Dripping, {who} hauled the bomb up the enemy's bank to {end}.",
)
CROSSINGS = (LANDINGS[1], "{who} got the bomb over {river}, to {end}.")
ADVANCES = (
    "{who} carried the bomb on to {end}.",
    "Bent double, {who} brought the bomb as far as {end}.",
    "{who} broke from {start} and ran the bomb to {end}.",
    "Hugging the bomb, {who} pushed on to {end}.",
)
CRAWLS = ("{who} crawled to {end}.", "{who} crept to {end}.")
DASHES = ("{who} made a dash for {end}.", "{who} ran from {start} to {end}.", "{who} scrambled to {end}.")
PURSUITS = ("{who} closed on {enemy} carrier, to {end}.", "From {end}, {who} had {enemy} carrier in sight.")
PISTOL_HITS = (
    "{who} drew a pistol at {start} and fired.",
    "A pistol cracked at {start}: it was {who}.",
    "From {start}, {who} took careful aim.",
)
EMPTY_SHELLS = (
    "{who} dropped a shell on {end}, and raised only mud.",
    "A shell from {who} burst at {end}, where nobody was.",
    "{who} spoke, and left a crater at {end}.",
)
MISSES = ("{who} fired at {target}, and missed.", "A shot from {who} went wide of {target}.")
SHOTS = ("From {start}, {who} took careful aim.", "A shot rang out at {start}: it was {who}.")
STRUGGLES = ("{who} struggled into the {terrain} at {end}.", "At {end}, {who} was deep in the {terrain}.")
SHELTERINGS = ("{who} took cover in the {terrain} at {end}.", "{who} made for the {terrain} at {end}.")
