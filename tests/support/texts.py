"""Texts and labels of our own making."""

import json
from itertools import product

EXAMPLE = "The pipe burst and flooded the cellar."
ARTICLE = (
    "A storm crossed the coast on Monday night and tore the roof off a café in the old harbour. "
    "The owner, who usually sleeps above the kitchen, heard the noise and ran into the street.\n\n"
    '"We didn\'t stop and look," she said. Firefighters arrived at dawn, cleared the road and '
    "covered the well-known building with a tarpaulin. The council inspects such roofs every year."
)
_PEOPLE = ("The nurse", "The porter", "A welder", "The clerk", "Our driver", "The cook")
_PLACES = ("shed", "ward", "office", "yard", "depot")
_CLAUSES = (
    ("[opened] the {} and [walked] in", "BEFORE", "CAUSAL", "EPISODIC"),
    ("[sweeps] the {} and [waters] the plants", "NO-REL", "NO-REL", "HABITUAL"),
    ("[owns] the {} and previously [rented] it", "AFTER", "NO-REL", "STATIVE"),
)


def labelled(**overrides):
    """Ninety sentences, each with a pair label and a clause label."""
    records = []
    for person, place, (clause, temporal, causal, habit) in product(_PEOPLE, _PLACES, _CLAUSES):
        marked = f"{person} {clause.format(place)}."
        first = [marked.index("["), marked.index("]") - 1]
        second = [marked.rindex("[") - 2, marked.rindex("]") - 3]
        base = {"text": marked.replace("[", "").replace("]", ""), "document": f"{person} {place}"}
        for labels in (
            {"first": first, "second": second, "temporal": temporal, "causal": causal},
            {"verb": first, "habituality": habit},
        ):
            records.append(
                base
                | {
                    name: overrides.get(value, value) if isinstance(value, str) else value
                    for name, value in labels.items()
                }
            )
    return records


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def read_lines(text):
    return [json.loads(line) for line in text.splitlines()]
