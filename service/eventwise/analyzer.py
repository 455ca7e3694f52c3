"""The pipeline: parse, find events and pairs, describe them, label them."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

from eventwise.analysis import (
    Analysis,
    GivenEvent,
    GivenPair,
    Identifier,
    ModelName,
    Newlines,
    OffsetUnit,
    Skipped,
    Span,
    Thresholds,
)
from eventwise.classifiers.decision import Decider, check_thresholds
from eventwise.classifiers.folder import locate
from eventwise.classifiers.loading import load_model
from eventwise.errors import EventwiseError, OptionError
from eventwise.given import Given
from eventwise.offsets import Offsets
from eventwise.report import Report
from eventwise.selection import select
from eventwise.syntax.parser import default_parser
from eventwise.syntax.repair import repaired
from eventwise.syntax.sentence import Sentence
from eventwise.watch import Watch

_log = logging.getLogger(__name__)


class Analyzer:
    """Analyses English text with one model. Make it once; threads may share it.

    `model` is "neural", "classic" or a model folder. `threads` is how many cores the encoder
    may use. `benepar` names a benepar model for a classic model to take its trees from.
    """

    def __init__(
        self, model: str | Path = "neural", *, threads: int = 1, benepar: str | None = None
    ) -> None:
        folder = locate(model)
        self.model = load_model(folder, threads, benepar)
        self.name = ModelName(folder.name, self.model.manifest.version)
        self.parser = default_parser()

    def analyze(
        self,
        text: str,
        *,
        id: Identifier | None = None,
        offsets: OffsetUnit = "codepoint",
        newlines: Newlines = "auto",
        events: Sequence[GivenEvent | Span] | None = None,
        pairs: Sequence[GivenPair] | None = None,
        thresholds: Thresholds | None = None,
        explain: bool = False,
        watch: Watch | None = None,
    ) -> Analysis:
        """The arguments are the fields of POST /analyze. A `watch` sets a time budget."""
        if newlines not in get_args(Newlines):
            raise OptionError(f"newlines is {newlines!r}. Use {' or '.join(get_args(Newlines))}.")
        decider = self.decider(thresholds, explain)
        report = Report(text, Offsets(text, offsets))
        given = Given(text, report.offsets, events, pairs)
        self._run(self.parser.parse(text, newlines, given.unbroken), given, decider, report, watch)
        return report.analysis(id, self.name)

    def analyze_parsed(
        self,
        text: str,
        sentences: Iterable[Sentence | Skipped],
        *,
        thresholds: Thresholds | None = None,
        explain: bool = False,
    ) -> Analysis:
        """Analyse sentences of `text` that are parsed already."""
        report = Report(text, Offsets(text, "codepoint"))
        given = Given(text, report.offsets, None, None)
        self._run(sentences, given, self.decider(thresholds, explain), report, None)
        return report.analysis(None, self.name)

    def decider(self, thresholds: Thresholds | None = None, explain: bool = False) -> Decider:
        """The model's decision rule under these options, or an OptionError."""
        check_thresholds(thresholds or {})
        if explain and not self.model.can_explain:
            raise OptionError(f"explain: the model {self.name.name} cannot explain. Use classic.")
        return Decider({**self.model.manifest.thresholds, **(thresholds or {})}, explain)

    def _run(
        self,
        sentences: Iterable[Sentence | Skipped],
        given: Given,
        decider: Decider,
        report: Report,
        watch: Watch | None,
    ) -> None:
        watch = watch or Watch()
        for sentence in sentences:
            watch.lap("parse")
            if isinstance(sentence, Skipped):
                report.skipped.append(sentence)
                continue
            try:
                self._sentence(sentence, given, decider, report, watch)
            except EventwiseError:
                raise
            except Exception as error:  # one bad sentence must not fail its document
                _log.warning("A sentence failed with %s.", type(error).__name__)
                report.skipped.append(Skipped(sentence.start, sentence.end, "analysis_failed"))
        given.check_all_met(report.skipped)

    def _sentence(
        self, sentence: Sentence, given: Given, decider: Decider, report: Report, watch: Watch
    ) -> None:
        asked = given.within(sentence)
        if not asked and not (given.finds_events and sentence.has_words):
            report.add(sentence)
            return
        reading = self.model.read(sentence, lambda: watch.lap("read"))
        found = reading.find({mention.token for mention in asked})
        mentions, pairs = select(sentence, found, given, asked)
        watch.lap("find")

        habits = decider.predict(reading, "habituality", [(m.token,) for m in mentions])
        temporal = decider.predict(reading, "temporal", [pair.link[:2] for pair in pairs])
        causal = decider.predict(reading, "causal", [pair.link[:2] for pair in pairs])
        watch.lap("label")

        joined = {pair.link for pair in pairs if pair.link.conjunction is not None}
        links = found.pairs + sorted(joined.difference(found.pairs))
        report.add(
            repaired(sentence, found.events, links, self.parser.verb_lemma),
            list(found.events),
            list(zip(mentions, habits, strict=True)),
            list(zip(pairs, temporal, causal, strict=True)),
        )
        watch.lap("describe")
