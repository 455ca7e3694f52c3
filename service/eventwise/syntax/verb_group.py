"""A verb with its subject, auxiliaries and negation, its own or shared with an earlier conjunct."""

from dataclasses import dataclass

from eventwise.analysis import Tense
from eventwise.syntax.coordination import coordinated
from eventwise.syntax.sentence import SUBJECTS, Sentence, Token

_NEGATIONS = frozenset({"not", "n't", "nt", "never", "neither"})
_NEGATIVE_SUBJECTS = frozenset({"nobody", "none", "nothing", "noone", "neither", "no"})
_SHORT_FORMS = {
    "ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "ll": "will", "'ve": "have",
    "ve": "have", "'re": "be", "'m": "be", "ai": "be", "na": "to", "ta": "to",
}  # fmt: skip
# Verbs whose perfect is far likelier than their passive: "she's left".
_ACTIVE_PARTICIPLES = frozenset({"be", "get", "go", "come", "become", "leave", "arrive", "happen"})
_TENSES: dict[str, Tense] = {"VBD": "PAST", "VBZ": "PRESENT", "VBP": "PRESENT"}


@dataclass(frozen=True, slots=True)
class VerbGroup:
    subject: int | None
    auxiliaries: tuple[int, ...]
    #: The "not" or "never" that applies to the verb.
    negation: int | None
    finite: bool
    tense: Tense
    modal: str | None
    perfect: bool
    progressive: bool
    passive: bool
    negated: bool


class VerbGroups:
    """The verb group of any token of one sentence."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence, self._tokens = sentence, sentence.tokens
        #: The conjunct before each conjunct, whatever the conjunction.
        self.previous = {link.second: link.first for link in coordinated(sentence)}
        self._known: dict[int, VerbGroup] = {}

    def __getitem__(self, verb: int) -> VerbGroup:
        pending = [verb]
        while pending[-1] not in self._known and pending[-1] in self.previous:
            pending.append(self.previous[pending[-1]])
        for index in reversed(pending):
            if index not in self._known:
                self._known[index] = self._describe(index)
        return self._known[verb]

    def _describe(self, verb: int) -> VerbGroup:
        sentence, tokens = self._sentence, self._tokens
        subject, negation = self._subject(verb), self._negation(verb)
        auxiliaries = tuple(sentence.dependents(verb, "aux", "auxpass"))
        earlier = self.previous.get(verb)
        if earlier is not None and not tokens[earlier].is_verb:
            earlier = None
        if earlier is not None and subject is None:
            group = self._known[earlier]
            shared = self._shared(earlier, group, tokens[(*auxiliaries, verb)[0]])
            subject, auxiliaries = group.subject, shared + auxiliaries
            # "Did not stop and look" negates both; "did not stop but went on" only the first.
            contrast = any(tokens[c].lemma == "but" for c in sentence.dependents(earlier, "cc"))
            if shared and negation is None and not contrast:
                negation = group.negation

        chain = [*auxiliaries, verb]
        lemmas = [self._auxiliary(index, verb) for index in auxiliaries]
        steps = {(lemma, tokens[next_].tag) for lemma, next_ in zip(lemmas, chain[1:], strict=True)}
        lead = tokens[chain[0]]
        modal = lemmas[0] if auxiliaries and lead.tag == "MD" else None
        tense = "FUTURE" if modal in ("will", "shall") else _TENSES.get(lead.tag, "NONE")
        if auxiliaries and lead.tag == "VB" and lemmas[0] in ("do", "have") and subject is not None:
            tense = "PRESENT"
        untensed = modal is not None or (lead.tag == "VB" and self._is_mood(verb, earlier))
        participle = tokens[verb].tag in ("VBN", "VBD")
        return VerbGroup(
            subject=subject,
            auxiliaries=auxiliaries,
            negation=negation,
            finite=tense != "NONE" or untensed,
            tense=tense,
            modal=modal,
            perfect=bool(steps & {("have", "VBN"), ("have", "VBD")}),
            progressive=("be", "VBG") in steps,
            passive=participle and lemmas[-1] in ("be", "get") if lemmas else lead.tag == "VBN",
            negated=negation is not None or self._is_negative(subject),
        )

    def _is_mood(self, verb: int, earlier: int | None) -> bool:
        """Whether a bare verb is an imperative or a subjunctive, and not an infinitive."""
        has_subject = self._subject(verb) is not None
        if earlier is not None and not has_subject:
            return self._known[earlier].finite
        if self._tokens[verb].dep in ("ROOT", "parataxis", "conj"):
            return True
        return has_subject and bool(self._sentence.dependents(verb, "mark"))

    def _shared(self, earlier: int, group: VerbGroup, lead: Token) -> tuple[int, ...]:
        """The earlier conjunct's auxiliaries, up to the last that calls for the form of `lead`."""
        available = group.auxiliaries
        if self._tokens[earlier].lemma == "be" and lead.tag == "VBN":
            available += (earlier,)  # "was old and loved by all"
        for count in range(len(available), 0, -1):
            auxiliary = self._tokens[available[count - 1]]
            lemma = self._auxiliary(available[count - 1], earlier)
            governs = {"have": ("VBN",), "be": ("VBN", "VBG"), "get": ("VBN",)}.get(lemma, ("VB",))
            if lead.tag in governs or (lead.tag == "VBP" and auxiliary.tag in ("MD", "TO")):
                return available[:count]
        return ()

    def _auxiliary(self, index: int, verb: int) -> str:
        """An auxiliary's lemma, with contractions resolved."""
        token, main = self._tokens[index], self._tokens[verb]
        word = token.text.lower()
        later = [
            self._tokens[a] for a in self._sentence.dependents(verb, "aux", "auxpass") if a > index
        ]
        governed = later[0] if later else main
        if word in ("'d", "d"):
            return "would" if token.tag == "MD" else "have"
        if word in ("'s", "s") and governed.tag in ("VBN", "VBD"):
            active = governed.lemma in _ACTIVE_PARTICIPLES or self._sentence.dependents(
                verb, "dobj", "ccomp"
            )
            return "have" if active or token.dep == "aux" else "be"
        return _SHORT_FORMS.get(word) or ("be" if word in ("'s", "s") else token.lemma.lower())

    def _subject(self, verb: int) -> int | None:
        dependents = self._sentence.dependents
        subjects = dependents(verb, *SUBJECTS)
        if not subjects and (there := dependents(verb, "expl")):
            subjects = dependents(verb, "attr") or there
        return subjects[-1] if subjects else None

    def _negation(self, verb: int) -> int | None:
        tokens, children = self._tokens, self._sentence.children
        for index in (
            c for own in (verb, *self._sentence.dependents(verb, "aux")) for c in children[own]
        ):
            word = tokens[index].text.lower()
            following = tokens[index + 1].text.lower() if index + 1 < len(tokens) else ""
            if word in _NEGATIONS and following not in ("only", "just", "merely"):
                return index
            if word == "longer" and index and tokens[index - 1].text.lower() == "no":
                return index
        earlier = self.previous.get(verb)
        conjunctions = self._sentence.dependents(verb if earlier is None else earlier, "cc")
        return next((c for c in conjunctions if c < verb and tokens[c].text.lower() == "nor"), None)

    def _is_negative(self, subject: int | None) -> bool:
        if subject is None or any(
            t.lemma == "but" for t in self._tokens[subject + 1 : subject + 2]
        ):
            return False  # "nothing but water came out"
        words = (subject, *self._sentence.dependents(subject, "det", "preconj"))
        return any(self._tokens[index].text.lower() in _NEGATIVE_SUBJECTS for index in words)
