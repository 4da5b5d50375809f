import random

import pytest

from pnp.diagnostics import NOWHERE, InputError
from tests.fuzz.targets import TARGETS, Reader, check, mutated, seeds_of

READERS = [(name, way) for name, target in TARGETS.items() for way in target.readers]
MUTATIONS = 25


@pytest.mark.parametrize(("name", "way"), READERS)
def test_mutated_input_gives_a_result_or_findings_that_help(tmp_path, name, way):
    reader, words, rng = TARGETS[name].readers[way], TARGETS[name].words(), random.Random(way)
    seeds = seeds_of(reader)
    assert any(check(reader, seed, tmp_path) for seed in seeds), "no seed gets through the parser"
    for _ in range(MUTATIONS):
        content = rng.choice(seeds)
        for _ in range(rng.randint(1, 3)):
            content = mutated(content, words, rng)
        check(reader, content, tmp_path)


def test_a_finding_without_a_hint_breaks_the_property(tmp_path):
    def read(content, folder):
        raise InputError(NOWHERE.error("bad-value", "wrong", ""))

    with pytest.raises(AssertionError, match="lacks a cause or a hint"):
        check(Reader(read, list), b"", tmp_path)
