"""The OpenAPI document, generated from the schemas."""

from collections.abc import Collection
from http import HTTPStatus
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from eventwise import __version__
from eventwise.formats import FORMATS
from eventwise.web import problems, replies, schemas

_DESCRIPTION = (
    'Says which verbs joined by "and" are ordered in time, which cause one another, and which '
    "clauses tell of a habit. Labels read from the first event to the second. CAUSAL includes "
    "enabling; temporal NO-REL covers overlap, unknown order and negated events. Tolerate new "
    "fields in a reply, and expect a new model version to label differently."
)
_TEXT = {"schema": {"type": "string"}}


def document(models: Collection[str], keyed: bool) -> dict[str, Any]:
    spec = APISpec(
        "eventwise", __version__, "3.1.0", [MarshmallowPlugin()], info={"description": _DESCRIPTION}
    )
    for name in ("Analysis", "Problem", "FailedDocument", "ExportedDocument"):
        spec.components.schema(name, schema=getattr(replies, f"{name}Schema"))
    spec.components.schema("Document", schema=schemas.DocumentSchema)
    spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    guarded: dict[str, Any] = {"security": [{"key": []}]} if keyed else {}
    failures = _failures(400, 401, 413, 415, 422, 503, 504)

    exports = {form.media_type: _TEXT for form in FORMATS.values()}
    analyze = {
        "summary": "Analyse a text",
        "description": "With a text/plain body, the other fields go in the query string.",
        "requestBody": {
            "required": True,
            "content": _json(schemas.AnalyzeRequestSchema) | {"text/plain": _TEXT},
        },
        "responses": _success(_json(replies.AnalysisSchema) | exports) | failures,
    }
    kinds = [
        {"$ref": f"#/components/schemas/{n}"}
        for n in ("Analysis", "FailedDocument", "ExportedDocument")
    ]
    results = {"results": {"type": "array", "items": {"anyOf": kinds}}}
    batch = {
        "summary": "Analyse many texts",
        "requestBody": {"required": True, "content": _json(schemas.BatchRequestSchema)},
        "responses": _success(
            _json({"type": "object", "required": ["results"], "properties": results})
        )
        | failures,
    }
    spec.path("/analyze", operations={"post": analyze | guarded})
    spec.path("/analyze/batch", operations={"post": batch | guarded})
    listing = _get("The loaded models and the limits", _json(replies.ModelsSchema))
    listing["responses"] |= _failures(401)
    spec.path("/models", operations={"get": listing | guarded})
    for path, summary, content in (
        ("/healthz", "Whether the process is alive", _json(replies.StatusSchema)),
        ("/readyz", "Whether the models are loaded and warm", _json(replies.StatusSchema)),
        ("/metrics", "Prometheus metrics, summed over the workers", {"text/plain": _TEXT}),
        ("/annotation.conf", "brat's configuration for the brat format", {"text/plain": _TEXT}),
    ):
        spec.path(path, operations={"get": _get(summary, content)})

    result: dict[str, Any] = spec.to_dict()
    components = result["components"]["schemas"]
    for request in ("AnalyzeRequest", "BatchRequest"):
        components[request]["properties"]["model"]["enum"] = list(models)
    fields = components["AnalyzeRequest"]["properties"]
    result["paths"]["/analyze"]["post"]["parameters"] = [
        {"name": name, "in": "query", "schema": fields[name]}
        for name in ("model", "offsets", "newlines", "format", "explain")
    ] + [
        {
            "name": "id",
            "in": "query",
            "schema": {"type": "string", "maxLength": fields["id"]["maxLength"]},
        }
    ]
    result["paths"]["/analyze"]["post"]["requestBody"]["content"]["application/json"]["example"] = {
        "text": fields["text"]["examples"][0]
    }
    for name, component in components.items():
        if not name.endswith(("Request", "Thresholds")) and name not in (
            "Span",
            "GivenEvent",
            "GivenPair",
            "Document",
        ):
            component.pop("additionalProperties", None)  # replies may gain fields
    return result


def _json(schema: object) -> dict[str, Any]:
    return {"application/json": {"schema": schema}}


def _get(summary: str, content: dict[str, Any]) -> dict[str, Any]:
    return {"summary": summary, "responses": _success(content)}


def _success(content: dict[str, Any]) -> dict[str, Any]:
    return {"200": {"description": "OK", "content": content}}


def _failures(*statuses: int) -> dict[str, Any]:
    return {
        str(status): {
            "description": HTTPStatus(status).phrase,
            "content": {problems.MEDIA_TYPE: {"schema": replies.ProblemSchema}},
        }
        for status in statuses
    }
