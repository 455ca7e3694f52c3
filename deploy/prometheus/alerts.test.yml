# promtool test rules deploy/prometheus/alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - name: a healthy service with a few refusals is quiet
    interval: 1m
    input_series:
      - {series: 'up{job="eventwise"}', values: 1x120}
      - {series: 'eventwise_requests_total{route="/analyze",status="200"}', values: 0+1000x120}
      - {series: 'eventwise_requests_total{route="/analyze",status="500"}', values: 0+0x120}
      - {series: 'eventwise_requests_total{route="/analyze",status="503"}', values: 0+10x120}
      - {series: 'eventwise_requests_total{route="/analyze",status="504"}', values: 0+1x120}
      - {series: 'eventwise_request_duration_seconds_bucket{route="/analyze",le="5"}', values: 0+99x120}
      - {series: 'eventwise_request_duration_seconds_bucket{route="/analyze",le="20"}', values: 0+100x120}
      - {series: 'eventwise_request_duration_seconds_bucket{route="/analyze",le="+Inf"}', values: 0+100x120}
      - {series: 'eventwise_characters_total', values: 0+1000x120}
      - {series: 'eventwise_skipped_characters_total', values: 0+10x120}
      - {series: 'eventwise_confidence_sum{model="neural",task="causal"}', values: 0+80x120}
      - {series: 'eventwise_confidence_count{model="neural",task="causal"}', values: 0+100x120}
    alert_rule_test:
      - {alertname: EventwiseDown, eval_time: 100m, exp_alerts: []}
      - {alertname: EventwiseErrors, eval_time: 100m, exp_alerts: []}
      - {alertname: EventwiseOverloaded, eval_time: 100m, exp_alerts: []}
      - {alertname: EventwiseTimeBudget, eval_time: 100m, exp_alerts: []}
      - {alertname: EventwiseSlow, eval_time: 100m, exp_alerts: []}
      - {alertname: EventwiseSkippingText, eval_time: 100m, exp_alerts: []}
      - {alertname: EventwiseLowConfidence, eval_time: 100m, exp_alerts: []}
  - name: each alert fires on its symptom
    interval: 1m
    input_series:
      - {series: 'up{job="eventwise"}', values: 0x120}
      - {series: 'eventwise_requests_total{route="/analyze",status="200"}', values: 0+1000x120}
      - {series: 'eventwise_requests_total{route="/analyze",status="500"}', values: 0+1x120}
      - {series: 'eventwise_requests_total{route="/analyze",status="503"}', values: 0+100x120}
      - {series: 'eventwise_requests_total{route="/analyze",status="504"}', values: 0+30x120}
      - {series: 'eventwise_request_duration_seconds_bucket{route="/analyze",le="5"}', values: 0+50x120}
      - {series: 'eventwise_request_duration_seconds_bucket{route="/analyze",le="20"}', values: 0+100x120}
      - {series: 'eventwise_request_duration_seconds_bucket{route="/analyze",le="+Inf"}', values: 0+100x120}
      - {series: 'eventwise_characters_total', values: 0+1000x120}
      - {series: 'eventwise_skipped_characters_total', values: 0+100x120}
      - {series: 'eventwise_confidence_sum{model="neural",task="causal"}', values: 0+60x120}
      - {series: 'eventwise_confidence_count{model="neural",task="causal"}', values: 0+100x120}
    alert_rule_test:
      - alertname: EventwiseDown
        eval_time: 100m
        exp_alerts:
          - exp_labels: {severity: critical, job: eventwise}
            exp_annotations:
              summary: An instance does not answer scrapes.
      - alertname: EventwiseErrors
        eval_time: 100m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Requests fail with 500, which no input should cause.
      - alertname: EventwiseOverloaded
        eval_time: 100m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 5% of requests are shed with 503.
      - alertname: EventwiseTimeBudget
        eval_time: 100m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 1% of requests run past the time budget.
      - alertname: EventwiseSlow
        eval_time: 100m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: One request in twenty takes over 10 seconds.
      - alertname: EventwiseSkippingText
        eval_time: 100m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 5% of the text is skipped.
      - alertname: EventwiseLowConfidence
        eval_time: 100m
        exp_alerts:
          - exp_labels: {severity: warning, task: causal}
            exp_annotations:
              summary: Mean confidence is low. The text may have drifted from what the model knows.
