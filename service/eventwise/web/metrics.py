"""Prometheus metrics. Every label's values come from a fixed set, never from a caller."""

import collections
import os
from collections.abc import Iterable, Mapping
from typing import get_args

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

from eventwise.analysis import LABELS, Analysis, ModelName, SkipReason
from eventwise.web.problems import CODES

ANALYSIS_ROUTES = ("/analyze", "/analyze/batch")
_METHODS = ("GET", "HEAD", "POST", "OPTIONS")
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 40, 80, 180)
_CONFIDENCES = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1)


class Metrics:
    def __init__(self, models: Iterable[ModelName], slots: int) -> None:
        registry = self._registry = CollectorRegistry()

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"eventwise_{name}", meaning, labels, registry=registry)

        def gauge(name: str, meaning: str, *labels: str) -> Gauge:
            return Gauge(
                f"eventwise_{name}", meaning, labels, registry=registry, multiprocess_mode="livesum"
            )

        self._requests = counter("requests", "Requests answered.", "route", "method", "status")
        self._rejections = counter("rejections", "Requests and batch documents refused.", "code")
        self._stages = counter("stage_seconds", "Time in each stage of analysis.", "stage")
        self._documents = counter("documents", "Documents analysed.", "model")
        self._characters = counter("characters", "Characters analysed.", "model")
        self._skipped = counter(
            "skipped_characters", "Text skipped, in the caller's unit.", "reason"
        )
        self._predictions = counter("predictions", "Labels given.", "model", "task", "label")
        self._duration = Histogram(
            "eventwise_request_duration_seconds",
            "Time to answer.",
            ["route"],
            registry=registry,
            buckets=_SECONDS,
        )
        self._confidence = Histogram(
            "eventwise_confidence",
            "Confidence of the labels given.",
            ["model", "task"],
            registry=registry,
            buckets=_CONFIDENCES,
        )
        self.in_flight = gauge(
            "in_flight_requests", "Analysis requests being read, waiting or running."
        )
        gauge("admission_slots", "Analysis requests that the workers can hold.").set(slots)
        loaded = gauge("model_workers", "Workers that have this model loaded.", "model", "version")

        # A series that appears with its first event hides that event from rate().
        for code in CODES:
            self._rejections.labels(code)
        for reason in get_args(SkipReason):
            self._skipped.labels(reason)
        for route in ANALYSIS_ROUTES:
            self._duration.labels(route)
            for status in (200, 500, 503, 504):
                self._requests.labels(route, "POST", status)
        for model in models:
            loaded.labels(model.name, model.version).set(1)
            self._documents.labels(model.name)
            self._characters.labels(model.name)
            for task, labels in LABELS.items():
                self._confidence.labels(model.name, task)
                for label in labels:
                    self._predictions.labels(model.name, task, label)

    def answered(self, route: str, method: str, status: int, seconds: float) -> None:
        self._requests.labels(route, method if method in _METHODS else "other", status).inc()
        self._duration.labels(route).observe(seconds)

    def rejected(self, code: str) -> None:
        self._rejections.labels(code).inc()

    def spent(self, stages: Mapping[str, float]) -> None:
        for stage, seconds in stages.items():
            self._stages.labels(stage).inc(seconds)

    def analysed(self, analysis: Analysis, characters: int) -> None:
        model = analysis.model.name
        self._documents.labels(model).inc()
        self._characters.labels(model).inc(characters)
        for part in analysis.skipped:
            self._skipped.labels(part.reason).inc(part.end - part.start)
        confidence = {task: self._confidence.labels(model, task) for task in LABELS}
        given = collections.Counter[tuple[str, str]]()
        for task, prediction in analysis.predictions():
            given[task, prediction.label] += 1
            confidence[task].observe(prediction.confidence)
        for (task, label), count in given.items():
            self._predictions.labels(model, task, label).inc(count)

    def exposition(self) -> bytes:
        """Under gunicorn, the sum over all workers, past and present."""
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        summed = CollectorRegistry()
        multiprocess.MultiProcessCollector(summed)  # type: ignore[no-untyped-call]
        return generate_latest(summed)
