"""The features of Bethard, Corvey, Klingenstein and Martin (2008)."""

from collections.abc import Sequence
from itertools import islice

from eventwise.syntax.phrases import AUXILIARY_TAGS, Tree
from eventwise.syntax.sentence import VERB_TAGS

#: Each feature's values, by its name in plain words.
Features = dict[str, list[str]]

# Far beyond any real sentence. They keep an endless one from taking quadratic time.
_FARTHEST_WORD = 100
_LONGEST_CHAIN = 8


def pair_features(tree: Tree, lemmas: Sequence[str], first: int, second: int) -> Features:
    words, features = tree.words, Features()
    for name, verb in (("first", first), ("second", second)):
        auxiliaries, content, group = _verb_group(tree, verb)
        features |= {
            f"{name} verb": [words[verb]],
            f"{name} verb's lemma": [lemmas[verb]],
            f"{name} verb's tag": [tree.labels[verb]],
            f"word in the {name} verb group": [words[index] for index in auxiliaries + group],
            f"content lemma in the {name} verb group": [lemmas[index] for index in content],
            f"tag in the {name} verb group": [tree.labels[index] for index in auxiliaries + group],
        }
    up, common, down = tree.paths(first, second)
    return features | {
        "phrase that holds both verbs": [common],
        "path up from the first verb": [">".join(up[:_LONGEST_CHAIN])],
        "path down to the second verb": ["<".join(down[-_LONGEST_CHAIN:])],
        "word before the verbs": list(words[max(0, first - _FARTHEST_WORD) : first]),
        "word between the verbs": list(words[first + 1 : second][:_FARTHEST_WORD]),
        "word after the verbs": list(words[second + 1 : second + 1 + _FARTHEST_WORD]),
    }


def _verb_group(tree: Tree, verb: int) -> tuple[list[int], list[int], list[int]]:
    """The auxiliaries above the verb; the lexical verbs from it down; all words from it down."""
    auxiliaries: list[int] = []
    for phrase in islice(tree.upward(verb), 2, _LONGEST_CHAIN):
        if tree.labels[phrase] != "VP":
            break
        if len(tree.children[phrase]) < _LONGEST_CHAIN and tree.child(phrase, "CC") is None:
            auxiliaries[:0] = [word for word in _verbal_words(tree, phrase) if word < verb]
    content, group, node = [verb], [verb], tree.parents[verb] or 0
    while (
        len(group) < _LONGEST_CHAIN and tree.labels[node] == "VP" and tree.child(node, "CC") is None
    ):
        # "Began to trade": a clause without a subject goes on with the group.
        clause = tree.child(node, "S")
        below = tree.child(node, "VP")
        if below is None and clause is not None and tree.child(clause, "NP") is None:
            below = tree.child(clause, "VP")
        if below is None:
            break
        node, words = below, _verbal_words(tree, below)
        group += words
        if tree.child(node, "VP") is None:
            content += [word for word in words if tree.labels[word] in VERB_TAGS]
    return auxiliaries, content, group


def _verbal_words(tree: Tree, phrase: int) -> list[int]:
    return [
        child
        for child in tree.children[phrase]
        if child < len(tree.words)
        and (
            tree.labels[child] in VERB_TAGS + AUXILIARY_TAGS
            or tree.words[child].lower() in ("not", "n't")
        )
    ]
