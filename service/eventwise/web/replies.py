"""The shape of replies, for the OpenAPI document. Replies themselves come from `to_dict`."""

from typing import Any, get_args

from marshmallow import Schema, fields

from eventwise.analysis import LABELS, OffsetUnit, Relation, SkipReason, Tense
from eventwise.web.problems import CODES
from eventwise.web.schemas import Identifier, choice


def _said(description: str, **options: Any) -> dict[str, Any]:
    return {"required": True, "metadata": {"description": description}} | options


class PlaceSchema(Schema):
    start = fields.Integer(required=True)
    end = fields.Integer(required=True)


class PhraseSchema(PlaceSchema):
    text = fields.String(required=True)


class ReasonSchema(Schema):
    feature = fields.String(required=True)
    value = fields.String(required=True)
    weight = fields.Float(**_said("Positive speaks for the label, negative against it."))


def _prediction(task: str) -> fields.Nested:
    members: dict[str, Any] = {
        "label": choice(LABELS[task], "Chosen by the thresholds.", required=True),
        "confidence": fields.Float(**_said("The label's calibrated probability.")),
        "probabilities": fields.Dict(fields.String(), fields.Float(), required=True),
        "explanation": fields.List(fields.Nested(ReasonSchema)),
    }
    return fields.Nested(Schema.from_dict(members, name=task.title()), required=True)


class GovernorSchema(Schema):
    event = Identifier("The embedding event.", required=True)
    relation = choice(get_args(Relation), "How this event is embedded.", required=True)


class EventSchema(PhraseSchema):
    id = Identifier("Unique in its document.", required=True)
    sentence = fields.Integer(**_said("An index into sentences."))
    lemma = fields.String(required=True)
    clause = fields.Nested(
        PlaceSchema, **_said("The verb and its dependents, without later conjuncts.")
    )
    subject = fields.Nested(PhraseSchema, required=True, allow_none=True)
    object = fields.Nested(PhraseSchema, required=True, allow_none=True)
    particle = fields.Nested(PhraseSchema, required=True, allow_none=True)
    governor = fields.Nested(GovernorSchema, required=True, allow_none=True)
    finite = fields.Boolean(required=True)
    passive = fields.Boolean(required=True)
    tense = choice(
        get_args(Tense), "NONE for modals, imperatives and non-finite verbs.", required=True
    )
    perfect = fields.Boolean(required=True)
    progressive = fields.Boolean(required=True)
    negated = fields.Boolean(required=True)
    modal = fields.String(**_said("The modal's lemma.", allow_none=True))
    habituality = _prediction("habituality")


class PairSchema(Schema):
    first = Identifier("The earlier event in the text.", required=True)
    second = Identifier("The later event in the text.", required=True)
    conjunction = fields.Nested(PlaceSchema, required=True, allow_none=True)
    temporal = _prediction("temporal")
    causal = _prediction("causal")


class SkippedSchema(PlaceSchema):
    reason = choice(get_args(SkipReason), "Why this text was not analysed.", required=True)


class ModelNameSchema(Schema):
    name = fields.String(required=True)
    version = fields.String(required=True)


class AnalysisSchema(Schema):
    id = Identifier("As given.", required=True, allow_none=True)
    model = fields.Nested(ModelNameSchema, required=True)
    offsets = choice(get_args(OffsetUnit), "The unit of every offset.", required=True)
    sentences = fields.List(fields.Nested(PlaceSchema), required=True)
    events = fields.List(fields.Nested(EventSchema), required=True)
    pairs = fields.List(fields.Nested(PairSchema), required=True)
    skipped = fields.List(fields.Nested(SkippedSchema), required=True)


class ProblemSchema(Schema):
    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    code = choice(tuple(CODES), "Stable; match on this.", required=True)
    detail = fields.String(**_said("The cause and the fix."))


class FailedDocumentSchema(Schema):
    id = Identifier("As given.", required=True, allow_none=True)
    error = fields.Nested(ProblemSchema, required=True)


class ExportedDocumentSchema(Schema):
    id = Identifier("As given.", required=True, allow_none=True)
    content = fields.String(**_said("The document in the format that was asked for."))


class ModelSchema(ModelNameSchema):
    kind = fields.String(required=True)
    explains = fields.Boolean(required=True)
    labels = fields.Dict(fields.String(), fields.List(fields.String()), required=True)
    thresholds = fields.Dict(**_said("The default decision rule."))
    scores = fields.Dict(**_said("Measured on held-out data; see the model's card."))


class ModelsSchema(Schema):
    models = fields.List(fields.Nested(ModelSchema), required=True)
    limits = fields.Dict(fields.String(), fields.Float(), required=True)


class StatusSchema(Schema):
    status = fields.String(required=True)
