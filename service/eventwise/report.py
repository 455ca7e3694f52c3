"""Collects an analysis sentence by sentence, in the caller's offsets and order."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from eventwise.analysis import (
    Analysis,
    Event,
    Governor,
    Identifier,
    ModelName,
    Pair,
    Phrase,
    Prediction,
    Skipped,
    Span,
)
from eventwise.given import LONGEST_SPAN, Mention
from eventwise.offsets import Offsets
from eventwise.syntax.clauses import Clauses
from eventwise.syntax.sentence import Link, Sentence


@dataclass(frozen=True)
class Conjoined:
    first: Mention
    second: Mention
    link: Link
    #: A given pair's place in the reply.
    order: int = 0


@dataclass
class Report:
    text: str
    offsets: Offsets
    #: In code points.
    skipped: list[Skipped] = field(default_factory=list)
    _sentences: list[Span] = field(default_factory=list)
    _events: list[tuple[int, Event]] = field(default_factory=list)
    _pairs: list[tuple[int, Pair]] = field(default_factory=list)

    def add(
        self,
        sentence: Sentence,
        verbs: Sequence[int] = (),
        events: Sequence[tuple[Mention, Prediction]] = (),
        pairs: Sequence[tuple[Conjoined, Prediction, Prediction]] = (),
    ) -> None:
        """`verbs` are all the sentence's events, of which the caller may have asked for a few."""
        if events:
            clauses, known = Clauses(sentence), set(verbs)
            ids = {mention.token: mention.id for mention, _ in reversed(events)}
            self._events += [
                (mention.order, self._event(clauses, known, ids, mention, habituality))
                for mention, habituality in events
            ]
        for pair, temporal, causal in pairs:
            word = None if pair.link.conjunction is None else sentence.tokens[pair.link.conjunction]
            conjunction = self.offsets.outward(word.start, word.end) if word else None
            result = Pair(pair.first.id, pair.second.id, conjunction, temporal, causal)
            self._pairs.append((pair.order, result))
        self._sentences.append(self.offsets.outward(sentence.start, sentence.end))

    def analysis(self, id: Identifier | None, model: ModelName) -> Analysis:
        skipped = [
            Skipped(span.start, span.end, part.reason)
            for part in sorted(self.skipped, key=lambda part: part.start)
            for span in [self.offsets.outward(part.start, part.end)]
        ]
        events = [event for _, event in sorted(self._events, key=lambda entry: entry[0])]
        pairs = [pair for _, pair in sorted(self._pairs, key=lambda entry: entry[0])]
        return Analysis(id, model, self.offsets.unit, self._sentences, events, pairs, skipped)

    def _event(
        self,
        clauses: Clauses,
        verbs: set[int],
        ids: dict[int, Identifier],
        mention: Mention,
        habituality: Prediction,
    ) -> Event:
        verb, own = mention.token, self._phrase(mention.span)
        group, extent = clauses.groups[verb], clauses.extent(verb)
        above = clauses.governor(verb, verbs)
        return Event(
            id=mention.id,
            sentence=len(self._sentences),
            start=own.start,
            end=own.end,
            text=own.text,
            lemma=clauses.sentence.tokens[verb].lemma.lower(),
            clause=self.offsets.outward(
                min(extent.start, mention.span.start), max(extent.end, mention.span.end)
            ),
            subject=self._argument(clauses, group.subject),
            object=self._argument(clauses, clauses.object(verb)),
            particle=self._argument(clauses, clauses.particle(verb)),
            governor=Governor(ids[above[0]], above[1]) if above and above[0] in ids else None,
            finite=group.finite,
            passive=group.passive,
            tense=group.tense,
            perfect=group.perfect,
            progressive=group.progressive,
            negated=group.negated,
            modal=group.modal,
            habituality=habituality,
        )

    def _argument(self, clauses: Clauses, head: int | None) -> Phrase | None:
        if head is None:
            return None
        span, token = clauses.phrase(head), clauses.sentence.tokens[head]
        # Otherwise a thousand conjuncts could each repeat a page-long subject.
        return self._phrase(
            span if span.end - span.start <= LONGEST_SPAN else Span(token.start, token.end)
        )

    def _phrase(self, span: Span) -> Phrase:
        outward = self.offsets.outward(span.start, span.end)
        return Phrase(outward.start, outward.end, self.text[span.start : span.end])
