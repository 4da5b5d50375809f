"""Joins the bare facts of a turn into sentences."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from pnp.diagnostics import agreeing, listed
from pnp.games.own.presentation.words import sentence

_MAX_JOINED = 3


class Clause(NamedTuple):
    """`verb` is as in a dictionary. With none, `rest` is a whole sentence.

    `are_many` says whether the subject is plural, where its spelling should not decide.
    """

    subject: str
    verb: str
    rest: str = ""
    are_many: bool | None = None
    is_change: bool = False

    @property
    def predicate(self) -> str:
        verb = agreeing(self.subject, self.verb, self.are_many)
        return f"{'now ' * self.is_change}{verb} {self.rest}".strip()


def prose(clauses: Iterable[Clause]) -> str:
    runs: list[list[Clause]] = []
    for clause in _with_shared_verbs(_with_shared_deeds(clauses)):
        last = runs[-1][-1] if runs else Clause("", "")
        is_open = last.verb and ":" not in last.rest and len(runs[-1]) < _MAX_JOINED
        if is_open and clause.verb not in ("", last.verb) and clause.subject == last.subject:
            runs[-1].append(clause)
        else:
            runs.append([clause])
    return " ".join(map(_sentence, runs))


def _sentence(run: list[Clause]) -> str:
    if not run[0].verb:
        return sentence(run[0].rest)
    *first, last = (clause.predicate for clause in run)
    has_pause = any("," in words or " and " in words for words in (*first, last))
    before = ", ".join(first) + "," * has_pause + " and " if first else ""
    return sentence(f"{run[0].subject} {before}{last}")


def _with_shared_deeds(clauses: Iterable[Clause]) -> Iterator[Clause]:
    """`A goes to c0` and `B goes to c0` become `A and B go to c0`."""
    for _, group in groupby(clauses, lambda clause: (clause.verb, clause.rest)):
        alike = list(group)
        subjects, (_, verb, rest, *_) = list(dict.fromkeys(clause.subject for clause in alike)), alike[0]
        if verb in ("go", "leave", "draw") and len(subjects) == len(alike) > 1:
            yield Clause(_names(subjects) + " each" * (verb == "draw"), verb, rest, are_many=True)
        else:
            yield from alike


def _names(subjects: list[str]) -> str:
    """Whose they are is said once."""
    whose, mark, _ = subjects[0].partition("'s ")
    shared = whose + mark if mark and all(name.startswith(whose + mark) for name in subjects) else ""
    return shared + listed(name.removeprefix(shared) for name in subjects)


def _with_shared_verbs(clauses: Iterable[Clause]) -> Iterator[Clause]:
    """`Blue rolls`, `Blue rolls 4` and `Blue rolls 2` become `Blue rolls 4, then 2`."""
    for (_, verb), group in groupby(clauses, lambda clause: clause[:2]):
        alike = list(group)
        rests = [clause.rest for clause in alike if clause.rest]
        if verb in ("", "go", "be") or any(":" in rest for rest in rests):  # Two walls have one name.
            yield from (clause for clause in alike if clause.rest)
        else:
            yield alike[0]._replace(rest=", then ".join(rests))
