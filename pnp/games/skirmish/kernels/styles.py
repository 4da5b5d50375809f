"""The scripted players of a skirmish, each as the weights with which it prices its options."""

from typing import NamedTuple

import numpy as np


class Style(NamedTuple):
    """The defaults are `greedy`'s, found by playing variants against each other."""

    pistols: float = 1.0
    """Multiplies what a shot is worth. At 0 it never shoots, nor hands off."""
    guns: float = 1.4
    readiness: float = 0.3
    """What a turn is worth to a cannon with no target yet, since one may come."""
    aim: float = 0.25
    """A gun that moves fires a round later, when its target may have gone."""
    foresight: float = 0.3
    """How far a gun's orders count on the enemy's carrier running on before it fires."""
    own_side: float = 1.0
    """Multiplies the harm that a gun may do to its own side."""
    haste: float = 1.6
    """Multiplies what its carrier's move is worth."""
    chase: float = 1.2
    """What a move towards the enemy's carrier is worth."""
    fetch: float = 1.0
    """Multiplies what a move towards a dropped bomb is worth."""
    bomb: float = 5.0
    """What a carrier's death costs, beyond the ground that it had gained."""
    escort: float = 0.05
    """What a runner's progress is worth without the bomb."""
    caution: float = 0.2
    """How far a runner expects a threat to be carried out before it moves again."""
    noise: float = 0.2
    """A little breaks ties and keeps two bots out of a rut. More makes mistakes."""


PISTOLS, GUNS, READINESS, AIM, FORESIGHT, OWN_SIDE_HARM = range(6)
HASTE, CHASE, FETCH, BOMB, ESCORT, CAUTION, NOISE = range(6, len(Style._fields))

_STYLES = {
    "greedy": ("takes the move that looks best now", Style()),
    "carrier": (
        "only ever runs the bomb, by the shortest way, and fetches it when it falls",
        Style(pistols=0, guns=0, caution=0),
    ),
    "novice": ("makes mistakes and overlooks threats", Style(foresight=0, caution=0, noise=2)),
    "rusher": ("sends every runner at the enemy", Style(guns=0.1, chase=2, caution=0)),
    "gunner": ("keeps the guns firing and the runners back", Style(guns=3, chase=0.2, caution=0.5)),
}
SCRIPTED = {name: habit for name, (habit, _) in _STYLES.items()}
WEIGHTS = np.array([style for _, style in _STYLES.values()], np.float64)
GREEDY = 0
