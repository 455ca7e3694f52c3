"""What to ask a person next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

from eventwise.annotation.ledger import Entry, ledger_of
from eventwise.annotation.project import HELD_OUT, JUDGE, Item, Project
from eventwise.annotation.questions import CHOICES, PROMPTS, QUESTIONS


def next_state(
    project: Project,
    person: str,
    role: str,
    kinds: Sequence[str],
    *,
    uncertain_first: bool,
    prefer: int | None = None,
) -> dict[str, Any]:
    """What the page shows. It holds nobody else's answer, except for a judge, and no model's."""
    answers, needed = project.answers(), project.labellers  # once, since others may be answering
    ledger = ledger_of(answers, needed)
    own = [answer for _, answer in answers if (answer.person, answer.role) == (person, role)]

    def question(item: Item) -> str | None:
        return ledger.get(item.id, Entry(item.kind, needed)).question_for(person, role)

    touched = {answer.item for answer in own if ledger[answer.item].kind in kinds}
    waiting = [
        id
        for id, entry in ledger.items()
        if entry.kind in kinds and entry.question_for(person, role)
    ]
    begun = ([prefer] if prefer else []) + [id for id in waiting if role == JUDGE or id in touched]
    candidates: Iterator[Item] = filter(None, map(project.item, begun))
    left = len(waiting)
    if role != JUDGE:
        seen = Counter(ledger[id].kind for id in touched)
        # Pairs and clauses take turns, or the many clauses would crowd the pairs out.
        fresh = (
            _in_order(project, kind, seen[kind], uncertain_first)
            for kind in sorted(kinds, key=seen.__getitem__)
        )
        candidates = chain(candidates, chain.from_iterable(fresh))
        left += sum(map(project.count, kinds)) - sum(
            entry.kind in kinds for entry in ledger.values()
        )

    state: dict[str, Any] = {
        "done": len(touched.difference(waiting)),
        "left": left,
        "skipped": sum((person, role) in entry.skipped for entry in ledger.values()),
        "last": {"item": own[-1].item, "question": own[-1].question} if own else None,
        "item": None,
    }
    for item in candidates:
        if asked := question(item):
            state["item"] = _shown(item, asked)
            if role == JUDGE:
                state["item"]["answers"] = sorted(
                    labels[asked] for labels in ledger[item.id].complete
                )
            break
    return state


def _in_order(project: Project, kind: str, done: int, uncertain_first: bool) -> Iterator[Item]:
    if uncertain_first:
        if done % round(1 / HELD_OUT) == 0:
            yield from (item for item in project.at_random(kind) if item.split != "train")
        yield from project.least_confident(kind)
    yield from project.at_random(kind)


def _shown(item: Item, question: str) -> dict[str, Any]:
    cuts = [0, *(edge for span in item.spans for edge in (span.start, span.end)), len(item.text)]
    return {
        "id": item.id,
        # Plain and marked stretches in turn, so that the page needs no offsets.
        "parts": [item.text[start:end] for start, end in pairwise(cuts)],
        "question": question,
        "step": [QUESTIONS[item.kind].index(question) + 1, len(QUESTIONS[item.kind])],
        "prompt": PROMPTS[question],
        "choices": [
            {"value": choice.value, "wording": choice.wording} for choice in CHOICES[question]
        ],
    }
