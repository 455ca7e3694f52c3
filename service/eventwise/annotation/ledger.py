"""Who has said what about each item, and what that settles."""

from collections import defaultdict
from dataclasses import dataclass, field

from eventwise.annotation.project import JUDGE, LABELLER, Answer, Project
from eventwise.annotation.questions import NONE, QUESTIONS, SKIP, label_of

Labels = dict[str, str]


@dataclass
class Entry:
    """One item's answers."""

    kind: str
    needed: int
    #: Each person's labels by question, in the order of their last answers.
    labels: dict[str, Labels] = field(default_factory=dict)
    decisions: Labels = field(default_factory=dict)
    skipped: set[tuple[str, str]] = field(default_factory=set)

    @property
    def complete(self) -> list[Labels]:
        """The labels of the first people to answer every question. A latecomer changes nothing."""
        return [labels for labels in self.labels.values() if not self._open(labels)][: self.needed]

    @property
    def agreed(self) -> Labels:
        """The label of each question that was decided, or that all labellers answered alike."""
        complete = self.complete if len(self.complete) >= self.needed else []
        answers = {
            question: {labels[question] for labels in complete} for question in QUESTIONS[self.kind]
        }
        return {
            question: given.pop() for question, given in answers.items() if len(given) == 1
        } | self.decisions

    @property
    def settled(self) -> Labels | None:
        return None if self._open(self.agreed) else self.agreed

    @property
    def disputed(self) -> bool:
        return len(self.complete) >= self.needed and self.settled is None

    def question_for(self, person: str, role: str) -> str | None:
        if (person, role) in self.skipped:
            return None
        if role == JUDGE:
            return self._open(self.agreed) if self.disputed and person not in self.labels else None
        wanted = person in self.labels or (
            len(self.complete) < self.needed and self.settled is None
        )
        return self._open(self.labels.get(person, {})) if wanted else None

    def _open(self, labels: Labels) -> str | None:
        return next((question for question in QUESTIONS[self.kind] if question not in labels), None)


def read_ledger(project: Project) -> dict[int, Entry]:
    return ledger_of(project.answers(), project.labellers)


def ledger_of(answers: list[tuple[str, Answer]], needed: int) -> dict[int, Entry]:
    """An entry for each item that has an answer."""
    ledger: dict[int, Entry] = {}
    refused = defaultdict[int, list[Labels]](list)
    for kind, answer in answers:
        entry = ledger.setdefault(answer.item, Entry(kind, needed))
        if answer.value == SKIP:
            entry.skipped.add((answer.person, answer.role))
            continue
        labels = entry.decisions
        if answer.role == LABELLER:
            labels = entry.labels[answer.person] = entry.labels.pop(answer.person, {})
        labels[answer.question] = label_of(answer.question, answer.value)
        if answer.value == NONE:
            refused[answer.item].append(labels)
    for item, all_labels in refused.items():
        for labels in all_labels:
            labels.update(dict.fromkeys(QUESTIONS[ledger[item].kind], NONE))
    return ledger
