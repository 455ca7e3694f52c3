"""The spans that a caller asks about: checked, then matched with the sentences as they come."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from eventwise.analysis import GivenEvent, GivenPair, Identifier, Skipped, Span
from eventwise.errors import SpanError
from eventwise.offsets import Offsets
from eventwise.syntax.alignment import head_word
from eventwise.syntax.sentence import Sentence

LONGEST_SPAN = 1_000  # characters
FARTHEST_PAIR = 250  # tokens, which is what the encoder's window holds
_UNMET = -1


@dataclass
class Mention:
    """A span that is reported as an event."""

    #: Its place in the reply.
    order: int
    span: Span
    id: Identifier = ""
    #: What to call it in an error.
    name: str = ""
    #: Its head word, once its sentence has come.
    token: int = _UNMET
    #: The given pairs that it is the first of: their places in the reply, and their seconds.
    seconds: list[tuple[int, "Mention"]] = field(default_factory=list)


class Given:
    def __init__(
        self,
        text: str,
        offsets: Offsets,
        events: Sequence[GivenEvent | Span] | None,
        pairs: Sequence[GivenPair] | None,
    ) -> None:
        self._text, self._offsets = text, offsets
        self.finds_events, self.finds_pairs = events is None, pairs is None
        self._mentions: list[Mention] = []
        self._by_span: dict[Span, Mention] = {}
        #: No sentence may end inside these.
        self.unbroken: list[Span] = []
        taken: set[str] = set()
        for index, event in enumerate(events or ()):
            mention = self._add(f"events[{index}]", event, shared=False)
            if isinstance(event, GivenEvent) and event.id is not None:
                if event.id == "" or str(event.id) in taken:
                    raise SpanError(f"{mention.name} has an empty or repeated id. Give it its own.")
                mention.id = event.id
                taken.add(str(event.id))
        for index, pair in enumerate(pairs or ()):
            first = self._add(f"pairs[{index}].first", pair.first, shared=True)
            second = self._add(f"pairs[{index}].second", pair.second, shared=True)
            if first.span.end > second.span.start:
                raise SpanError(
                    f"pairs[{index}]: the first span must end before the second starts."
                )
            between = text[first.span.end : second.span.start].split(maxsplit=FARTHEST_PAIR)
            _check_distance(index, len(between))
            first.seconds.append((index, second))
            self.unbroken.append(Span(first.span.start, second.span.end))

        self._ids = (id for number in count(1) if (id := f"e{number}") not in taken)
        for mention in self._mentions:
            if mention.id == "":
                mention.id = next(self._ids)
        self._orders = count(len(self._mentions))
        self._waiting = deque(sorted(self._mentions, key=lambda mention: mention.span.start))

    def within(self, sentence: Sentence) -> list[Mention]:
        """The given spans of the next sentence, each with its token."""
        found = []
        while self._waiting and self._waiting[0].span.start < sentence.end:
            mention = self._waiting.popleft()
            if (token := head_word(sentence, mention.span.start, mention.span.end)) is not None:
                mention.token = token
                found.append(mention)
        for mention in found:
            for index, second in mention.seconds:
                if second.token == _UNMET:
                    raise SpanError(f"{second.name} holds no word that can be analysed.")
                _check_distance(index, second.token - mention.token)
        return found

    def mention(self, sentence: Sentence, verb: int) -> Mention:
        """A mention for an event that the model found."""
        token = sentence.tokens[verb]
        return Mention(
            next(self._orders), Span(token.start, token.end), next(self._ids), token=verb
        )

    def check_all_met(self, skipped: Sequence[Skipped]) -> None:
        failed = [part for part in skipped if part.reason == "analysis_failed"]
        for mention in self._mentions:
            span = mention.span
            if mention.token == _UNMET and not any(
                p.start < span.end and span.start < p.end for p in failed
            ):
                raise SpanError(f"{mention.name} holds no word that can be analysed.")

    def _add(self, name: str, given: GivenEvent | Span, *, shared: bool) -> Mention:
        offsets, name = self._offsets, f"{name} ({given.start} to {given.end})"
        if not 0 <= given.start < given.end <= offsets.length:
            raise SpanError(
                f"{name} is not a span of the text: it needs 0 <= start < end <= {offsets.length}, "
                f"in {offsets.unit} offsets."
            )
        start, end = offsets.inward(given.start), offsets.inward(given.end)
        if start is None or end is None:
            raise SpanError(f"{name} cuts through a character. Are its offsets {offsets.unit}?")
        if end - start > LONGEST_SPAN:
            raise SpanError(f"{name} is over {LONGEST_SPAN} characters. Mark just the verb.")
        if not self._text[start:end].strip():
            raise SpanError(f"{name} holds only white space.")
        span = Span(start, end)
        if shared and span in self._by_span:
            return self._by_span[span]
        self._mentions.append(Mention(len(self._mentions), span, name=name))
        self._by_span.setdefault(span, self._mentions[-1])
        self.unbroken.append(span)
        return self._mentions[-1]


def _check_distance(index: int, tokens: int) -> None:
    if tokens > FARTHEST_PAIR:
        raise SpanError(
            f"pairs[{index}]: the spans are over {FARTHEST_PAIR} tokens apart, "
            "which is more than the encoder's window holds."
        )
