"""The shape of requests, which validates them and describes them in the OpenAPI document."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, post_load, validate

from eventwise.analysis import LABELS, GivenEvent, GivenPair, Newlines, OffsetUnit, Span
from eventwise.formats import FORMATS
from eventwise.web.problems import Problem

_LONGEST_ID = 1_000
_MOST_REPORTED = 5


class Identifier(fields.Field[str | int]):
    def __init__(self, description: str, **options: Any) -> None:
        types = ["string", "integer", *["null"] * options.get("allow_none", False)]
        metadata = {"description": description, "type": types, "maxLength": _LONGEST_ID}
        super().__init__(metadata=metadata, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str | int:
        if not is_identifier(value):
            raise ValidationError(
                f"Must be an integer, or a string of at most {_LONGEST_ID} characters."
            )
        return value if isinstance(value, str) else int(value)


def is_identifier(value: object) -> bool:
    return type(value) is int or (isinstance(value, str) and len(value) <= _LONGEST_ID)


class _Number(fields.Float):
    """A JSON number, and not a string that spells one."""

    def _validated(self, value: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._validated(value)


class _Flag(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


def choice(values: tuple[str, ...], description: str, **options: Any) -> fields.String:
    return fields.String(
        validate=validate.OneOf(values), metadata={"description": description}, **options
    )


class SpanSchema(Schema):
    start = fields.Integer(required=True, strict=True, validate=validate.Range(min=0))
    end = fields.Integer(required=True, strict=True, validate=validate.Range(min=0))

    @post_load
    def _typed(self, data: dict[str, Any], **_: Any) -> Span | GivenEvent:
        return Span(**data)


class GivenEventSchema(SpanSchema):
    id = Identifier("Used as the event's id; unique in its document.", allow_none=True)

    @post_load
    def _typed(self, data: dict[str, Any], **_: Any) -> GivenEvent:
        return GivenEvent(**data)


class GivenPairSchema(Schema):
    first = fields.Nested(SpanSchema, required=True)
    second = fields.Nested(SpanSchema, required=True)

    @post_load
    def _typed(self, data: dict[str, Any], **_: Any) -> GivenPair:
        return GivenPair(**data)


def _by_label(task: str) -> fields.Nested:
    thresholds = {label: _Number(validate=validate.Range(0, 1)) for label in LABELS[task]}
    return fields.Nested(Schema.from_dict(dict(thresholds), name=f"{task.title()}Thresholds"))


ThresholdsSchema = Schema.from_dict({task: _by_label(task) for task in LABELS}, name="Thresholds")


class DocumentSchema(Schema):
    text = fields.String(
        required=True,
        metadata={
            "description": "English prose.",
            "examples": ["The pipe burst and flooded the cellar."],
        },
    )
    id = Identifier("Returned as given.", allow_none=True)
    events = fields.List(
        fields.Nested(GivenEventSchema),
        allow_none=True,
        metadata={"description": "Label just these spans, and find pairs among them only."},
    )
    pairs = fields.List(
        fields.Nested(GivenPairSchema),
        allow_none=True,
        metadata={"description": "Label just these pairs. Their spans are events too."},
    )


class OptionsSchema(Schema):
    model = fields.String(load_default="neural", metadata={"description": "A name from /models."})
    offsets = choice(get_args(OffsetUnit), "The unit of every offset.", load_default="codepoint")
    newlines = choice(
        get_args(Newlines),
        "auto: a wrapped line goes on. sentence: each line is one.",
        load_default="auto",
    )
    thresholds = fields.Nested(
        ThresholdsSchema,
        load_default=None,
        metadata={"description": "They replace the model's own, task by task."},
    )
    format = choice(("json", *FORMATS), "The form of the reply.", load_default="json")
    explain = _Flag(load_default=False, metadata={"description": "Add each label's reasons."})


class AnalyzeRequestSchema(DocumentSchema, OptionsSchema):
    pass


class BatchRequestSchema(OptionsSchema):
    # Documents are validated one by one, so that a bad one does not fail the rest.
    documents = fields.List(
        fields.Raw(
            allow_none=True, metadata={"anyOf": [{"$ref": "#/components/schemas/Document"}, {}]}
        ),
        required=True,
        metadata={"description": "Anything but a valid document gets an error in its place."},
    )


def load(schema: Schema, data: Any) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Problem("invalid_field", 'Expected a JSON object, such as {"text": "..."}.')
    try:
        loaded: dict[str, Any] = schema.load(data)
    except ValidationError as error:
        faults = list(_faults(error.messages, "", schema))
        only_spans = all(path.startswith(("events[", "pairs[")) for path, _ in faults)
        detail = " ".join(f"{path}: {fault}" for path, fault in faults[:_MOST_REPORTED])
        if len(faults) > _MOST_REPORTED:
            detail += f" ({len(faults) - _MOST_REPORTED} more)"
        raise Problem("invalid_span" if only_spans else "invalid_field", detail) from error
    return loaded


def _faults(messages: Any, path: str, schema: Schema) -> Iterator[tuple[str, str]]:
    if isinstance(messages, Mapping):
        for key, inner in messages.items():
            step = (
                f"[{key}]" if isinstance(key, int) else "" if key == "_schema" else f".{key[:80]}"
            )
            yield from _faults(inner, (path + step).lstrip("."), schema)
        return
    for message in messages:
        if message == "Unknown field." and path.startswith("thresholds."):
            known = "; ".join(f"{task}: {', '.join(labels)}" for task, labels in LABELS.items())
            message = f"Unknown task or label. Use {known}."
        elif message == "Unknown field." and "[" not in path:
            message += f" Use {', '.join(schema.fields)}."
        yield path, message
