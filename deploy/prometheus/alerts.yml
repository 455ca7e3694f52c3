# docs/operations.md says what to do about each.
groups:
  - name: eventwise
    rules:
      - alert: EventwiseDown
        expr: >-
          up{job="eventwise"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: An instance does not answer scrapes.
      - alert: EventwiseErrors
        expr: >-
          sum(rate(eventwise_requests_total{route=~"/analyze.*",status="500"}[5m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Requests fail with 500, which no input should cause.
      - alert: EventwiseOverloaded
        expr: >-
          sum(rate(eventwise_requests_total{route=~"/analyze.*",status="503"}[5m]))
          / sum(rate(eventwise_requests_total{route=~"/analyze.*"}[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of requests are shed with 503.
      - alert: EventwiseTimeBudget
        expr: >-
          sum(rate(eventwise_requests_total{route=~"/analyze.*",status="504"}[5m]))
          / sum(rate(eventwise_requests_total{route=~"/analyze.*"}[5m])) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of requests run past the time budget.
      - alert: EventwiseSlow
        expr: >-
          histogram_quantile(0.95, sum by (le) (rate(eventwise_request_duration_seconds_bucket{route="/analyze"}[5m]))) > 10
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One request in twenty takes over 10 seconds.
      - alert: EventwiseSkippingText
        expr: >-
          sum(rate(eventwise_skipped_characters_total[30m]))
          / sum(rate(eventwise_characters_total[30m])) > 0.05
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of the text is skipped.
      - alert: EventwiseLowConfidence
        expr: >-
          sum by (task) (rate(eventwise_confidence_sum{model="neural"}[1h]))
          / sum by (task) (rate(eventwise_confidence_count{model="neural"}[1h])) < 0.7
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Mean confidence is low. The text may have drifted from what the model knows.
