"""Folds each printed net in three dimensions, knowing only its cut, its fold lines and its numerals."""

import math
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.draw.pieces.making import corners_of, faults, pieces, text_in, words_in

# The angle between neighbouring faces of each regular solid, and the corners of one face.
SOLIDS = {
    4: (math.acos(1 / 3), 3),
    6: (math.pi / 2, 4),
    8: (math.acos(-1 / 3), 3),
    12: (math.acos(-1 / math.sqrt(5)), 5),
    20: (math.acos(-math.sqrt(5) / 3), 3),
}


def snapped(point):
    return tuple(round(float(value) + 1e-7, 3) + 0.0 for value in point)


def edges(panel):
    return list(pairwise([*panel, panel[0]]))


def panels_of(piece):
    """Parts the cut-out along every fold."""
    panels = [[snapped(corner) for corner in corners_of(piece.outline)]]
    for fold in piece.folds:
        ends = [snapped(end) for end in fold]
        (panel,) = (panel for panel in panels if set(ends) <= set(panel))
        first, last = sorted(map(panel.index, ends))
        panels.remove(panel)
        panels += [panel[first : last + 1], panel[last:] + panel[: first + 1]]
    return panels


def hinge(start, end, angle):
    """The motion that swings what lies left of a clockwise edge away from the viewer."""
    x, y = np.subtract(end, start) / math.dist(start, end)
    cross = np.array([[0, 0, y], [0, 0, -x], [-y, x, 0]])
    motion = np.eye(4)
    motion[:3, :3] += math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
    motion[:3, 3] = (np.eye(3) - motion[:3, :3]) @ (*start, 0)
    return motion


class FoldedDie:
    def __init__(self, piece, sides):
        dihedral, corners = SOLIDS[sides]
        self.piece, self.panels = piece, panels_of(piece)
        self.motions = {0: np.eye(4)}
        while len(self.motions) < len(self.panels):
            for done, (index, panel) in ((d, p) for d in list(self.motions) for p in enumerate(self.panels)):
                for start, end in edges(self.panels[done]):
                    if index not in self.motions and (end, start) in edges(panel):
                        self.motions[index] = self.motions[done] @ hinge(start, end, math.pi - dihedral)
        is_regular = [np.ptp([math.dist(*edge) for edge in edges(panel)]) < 0.01 for panel in self.panels]
        self.faces = [index for index, panel in enumerate(self.panels) if is_regular[index]]
        self.tabs = [index for index in self.motions if index not in self.faces]
        assert [len(self.panels[face]) for face in self.faces] == [corners] * sides
        self.vertices = []

    def in_space(self, panel, point):
        return (self.motions[panel] @ (*point, 0, 1))[:3]

    def vertex(self, panel, point):
        """The same number for points that the folding brings together."""
        at = self.in_space(panel, point)
        if not any(math.dist(at, known) < 0.05 for known in self.vertices):
            self.vertices.append(at)
        return min(range(len(self.vertices)), key=lambda index: math.dist(at, self.vertices[index]))

    def middle(self, panel):
        return self.in_space(panel, np.mean(self.panels[panel], axis=0))

    def numerals(self):
        """Each with its face and where it is on the flat piece."""
        face = self.piece.faces[0]
        for words in words_in(face.art()):
            at = np.add(words.middle, face.box[:2])
            nearest = min(self.faces, key=lambda index: math.dist(at, np.mean(self.panels[index], axis=0)))
            yield int(words.text.rstrip(".")), nearest, at, words


@pytest.fixture
def die(write_spec):
    def folded(sides):
        (piece,) = pieces(write_spec(f"components:\n  dice: {{type: dice, items: {{d{sides}: {{}}}}}}"))
        return FoldedDie(piece, sides)

    return folded


@pytest.mark.parametrize("sides", SOLIDS)
def test_the_faces_close_and_each_seam_has_one_tab(die, sides):
    folded = die(sides)
    sides_at = Counter(
        frozenset(folded.vertex(face, end) for end in edge)
        for face in folded.faces
        for edge in edges(folded.panels[face])
    )
    assert set(sides_at.values()) == {2}
    assert len(folded.vertices) - len(sides_at) + sides == 2
    joined_at = Counter()
    for fold in folded.piece.folds:
        ends = [snapped(end) for end in fold]
        face = next(face for face in folded.faces if set(ends) <= set(folded.panels[face]))
        joined_at[frozenset(folded.vertex(face, end) for end in ends)] += 1
    assert joined_at == dict.fromkeys(sides_at, 1)
    assert len(folded.tabs) == len(sides_at) - (sides - 1)


@pytest.mark.parametrize("sides", SOLIDS)
def test_each_tab_lies_flat_within_the_face_that_it_meets(die, sides):
    folded = die(sides)
    for tab in folded.tabs:
        face = min(folded.faces, key=lambda face: math.dist(folded.middle(face), folded.middle(tab)))
        for corner in folded.panels[tab]:
            x, y, z, _ = np.linalg.inv(folded.motions[face]) @ (*folded.in_space(tab, corner), 1)
            assert abs(z) < 0.02
            for (x0, y0), (x1, y1) in edges(folded.panels[face]):
                assert (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) > -0.5


@pytest.mark.parametrize("sides", SOLIDS)
def test_nothing_overlaps_on_the_page(die, sides):
    folded = die(sides)
    layers = 0
    for panel in folded.panels:
        mask, middle = Image.new("L", (1200, 1200)), np.mean(panel, axis=0)
        ImageDraw.Draw(mask).polygon([tuple(8 * (middle + 0.93 * (corner - middle))) for corner in panel], 1)
        layers = layers + np.asarray(mask)
    assert layers.max() == 1
    assert np.min(corners_of(folded.piece.outline), axis=0) == pytest.approx((0, 0))
    assert np.max(corners_of(folded.piece.outline), axis=0) == pytest.approx(
        (folded.piece.width_mm, folded.piece.height_mm)
    )


@pytest.mark.parametrize("sides", [6, 8, 12, 20])
def test_opposite_faces_add_up(die, sides):
    folded = die(sides)
    middles = {number: folded.middle(face) for number, face, _, _ in folded.numerals()}
    assert sorted(middles) == list(range(1, sides + 1))
    for number, middle in middles.items():
        assert max(middles, key=lambda other: math.dist(middle, middles[other])) == sides + 1 - number


def test_the_d4_reads_the_same_and_upright_on_its_three_visible_faces(die):
    folded = die(4)
    at_vertex = {}
    for number, face, at, words in folded.numerals():
        corner = min(folded.panels[face], key=lambda corner: math.dist(corner, at))
        at_vertex.setdefault(folded.vertex(face, corner), []).append(number)
        up = math.sin(math.radians(words.turn_deg)), -math.cos(math.radians(words.turn_deg))
        assert np.dot(up, np.subtract(corner, at)) == pytest.approx(math.dist(corner, at), abs=0.01)
    assert sorted(at_vertex.values()) == [[number] * 3 for number in (1, 2, 3, 4)]


@pytest.mark.parametrize("sides", SOLIDS)
def test_type_is_at_least_7_pt(die, sides):
    piece = die(sides).piece
    assert (
        min(words.size_pt for art in (piece.faces[0].art, piece.construction) for words in words_in(art()))
        >= 7
    )


def test_custom_faces_follow_a_template_and_the_edge(write_spec):
    (piece,) = pieces(
        write_spec("""
            components:
              dice: {type: dice, edge: 25mm, template: side, items: {fate: {faces: [A, B, C, D, E, F]}}}
            templates:
              side: {layers: [{text: "{face}!"}]}
        """)
    )
    assert sorted(text_in(piece.faces[0].art()).split()) == ["A!", "B!", "C!", "D!", "E!", "F!"]
    assert all(math.dist(*fold) == pytest.approx(25) for fold in piece.folds)
    assert all(a.middle != b.middle for a, b in combinations(words_in(piece.faces[0].art()), 2))


def test_a_face_that_does_not_fit_is_reported(write_spec):
    faces = ", ".join(["far too many words for one small face of a die " * 3, *"12345"])
    (piece,) = pieces(
        write_spec(f"components:\n  dice: {{type: dice, items: {{fate: {{faces: [{faces}]}}}}}}")
    )
    assert [finding.code for finding in piece.faces[0].art().findings] == ["text-overflow"]


def test_dice_with_no_net_are_all_named(write_spec):
    found = faults(
        write_spec("""
            components:
              dice:
                type: dice
                items:
                  d7: {}
                  odd: {faces: [a, b, c]}
                  d8: {faces: [1, 2, 3, 4, 5, 6]}
        """)
    )
    assert [(finding.code, finding.line) for finding in found] == [("bad-value", line) for line in (5, 6, 7)]
