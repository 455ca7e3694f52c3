"""The labelling page's server. It is for loopback, and apart from the prediction service."""

import unicodedata
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request
from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate
from werkzeug.exceptions import HTTPException

from eventwise.annotation.ledger import read_ledger
from eventwise.annotation.project import JUDGE, LABELLER, Answer, Project
from eventwise.annotation.questions import CHOICES, QUESTIONS, SKIP
from eventwise.annotation.queue import next_state

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class _Seat(Schema):
    person = fields.String(
        required=True, validate=validate.Regexp(r"\s*[^\s\ud800-\udfff][^\ud800-\udfff]{0,79}\Z")
    )
    role = fields.String(load_default=LABELLER, validate=validate.OneOf([LABELLER, JUDGE]))
    kind = fields.String(load_default="both", validate=validate.OneOf([*QUESTIONS, "both"]))


class _Question(_Seat):
    item = fields.Integer(required=True, validate=validate.Range(1, 2**62))
    question = fields.String(required=True, validate=validate.OneOf(CHOICES))


class _Answer(_Question):
    value = fields.String(required=True)


def create_app(path: Path, *, uncertain_first: bool = False) -> Flask:
    app = Flask(__name__)
    # Another name for this address would be another site's, by DNS rebinding.
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=10_000)

    def state(project: Project, sent: dict[str, Any], prefer: int | None = None) -> dict[str, Any]:
        kinds = list(QUESTIONS) if sent["kind"] == "both" else [sent["kind"]]
        return next_state(
            project,
            sent["person"],
            sent["role"],
            kinds,
            uncertain_first=uncertain_first,
            prefer=prefer,
        )

    @app.before_request
    def only_our_own_page() -> None:
        # Browsers name the origin of every POST. They send JSON to another only if it agrees.
        if request.method == "POST" and request.origin not in (None, request.host_url.rstrip("/")):
            abort(403, "Only the labelling page itself may send answers.")

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(
            {"Content-Security-Policy": _POLICY, "X-Content-Type-Options": "nosniff"}
        )
        return response

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> tuple[dict[str, Any], int]:
        return {"detail": error.description}, error.code or 400

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.post("/next")
    def following() -> dict[str, Any]:
        with Project.open(path) as project:
            return state(project, _sent(_Seat()))

    @app.post("/answer")
    def answer() -> dict[str, Any]:
        sent = _sent(_Answer())
        with Project.open(path) as project:
            _check(project, sent)
            project.save(Answer(*(sent[name] for name in Answer._fields)))
            return state(project, sent, sent["item"])

    @app.post("/undo")
    def undo() -> dict[str, Any]:
        sent = _sent(_Question())
        with Project.open(path) as project:
            project.withdraw(sent["item"], sent["person"], sent["role"], sent["question"])
            return state(project, sent, sent["item"])

    @app.post("/unskip")
    def unskip() -> dict[str, Any]:
        sent = _sent(_Seat())
        with Project.open(path) as project:
            for _, given in project.answers():
                if (given.person, given.role, given.value) == (sent["person"], sent["role"], SKIP):
                    project.withdraw(*given[:4])
            return state(project, sent)

    return app


def _sent(schema: Schema) -> dict[str, Any]:
    try:
        sent: dict[str, Any] = schema.load(request.get_json(), unknown=EXCLUDE)
    except ValidationError as error:
        abort(422, f"The request is not valid: {error.messages}")
    # "Ann" and "ann " are one person, who must not count as two labellers.
    return sent | {
        "person": unicodedata.normalize("NFKC", " ".join(sent["person"].split())).casefold()
    }


def _check(project: Project, sent: dict[str, Any]) -> None:
    item = project.item(sent["item"])
    if item is None or sent["question"] not in QUESTIONS[item.kind]:
        abort(422, "There is no such item or question.")
    if sent["value"] not in (SKIP, *(choice.value for choice in CHOICES[sent["question"]])):
        abort(422, "That is not one of the question's answers.")
    if sent["role"] == JUDGE:
        entry = read_ledger(project).get(item.id)
        if entry is None or len(entry.complete) < entry.needed or sent["person"] in entry.labels:
            abort(409, "An item is settled by a third person, once its labellers have answered.")
