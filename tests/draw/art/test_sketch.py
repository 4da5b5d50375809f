import math
from functools import partial, reduce
from operator import add

from pnp.draw.art.sketch import along


def test_stations_do_not_depend_on_how_this_python_adds_floats(monkeypatch):
    arc = [(15 * math.cos(step * math.pi / 48), 15 * math.sin(step * math.pi / 48)) for step in range(25)]
    found = []
    for adding in (math.fsum, partial(reduce, add)):
        monkeypatch.setattr("pnp.draw.art.sketch.sum", adding, raising=False)
        found.append([along(arc[:end], 1.3) for end in range(2, len(arc))])
    assert found[0] == found[1]
