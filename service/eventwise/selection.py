"""What to report of a sentence: what the model found, what the caller gave, or some of each."""

from eventwise.classifiers.protocol import Findings
from eventwise.given import Given, Mention
from eventwise.report import Conjoined
from eventwise.syntax.coordination import given_links
from eventwise.syntax.sentence import Sentence


def select(
    sentence: Sentence, found: Findings, given: Given, asked: list[Mention]
) -> tuple[list[Mention], list[Conjoined]]:
    by_token = {mention.token: mention for mention in sorted(asked, key=lambda m: -m.order)}
    mentions = list(asked)
    for verb in found.events if given.finds_events else ():
        if verb not in by_token:
            by_token[verb] = given.mention(sentence, verb)
            mentions.append(by_token[verb])
    if given.finds_pairs:
        links = [link for link in found.pairs if link.first in by_token and link.second in by_token]
        return mentions, [
            Conjoined(by_token[link.first], by_token[link.second], link) for link in links
        ]
    pairs = [(first, second, order) for first in asked for order, second in first.seconds]
    links = given_links(sentence, found.pairs, [(a.token, b.token) for a, b, _ in pairs])
    return mentions, [
        Conjoined(a, b, link, order) for (a, b, order), link in zip(pairs, links, strict=True)
    ]
