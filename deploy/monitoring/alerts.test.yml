# promtool test rules alerts.test.yml
# Each case holds series that must raise the alert beside series that must not.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: a failed scrape
    interval: 1m
    input_series:
      - {series: 'up{job="hmn", instance="dead"}', values: 1 0x5}
      - {series: 'up{job="hmn", instance="restarted"}', values: 1 1 1 0 0 1}
      - {series: 'up{job="other", instance="dead"}', values: 0x5}
    alert_rule_test:
      - alertname: HmnDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: critical, job: hmn, instance: dead}
            exp_annotations: &down {summary: The service does not answer Prometheus.}

  - name: no target at all
    interval: 1m
    alert_rule_test:
      - alertname: HmnDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: critical, job: hmn}
            exp_annotations: *down

  - name: server errors, not hidden by probes and not raised by bad input
    interval: 1m
    input_series:
      - {series: 'hmn_requests_total{instance="a", route="/v1/predict", status="200"}', values: 0+98x15}
      - {series: 'hmn_requests_total{instance="a", route="/v1/predict", status="500"}', values: 0+2x15}
      - {series: 'hmn_requests_total{instance="a", route="/healthz", status="200"}', values: 0+900x15}
      - {series: 'hmn_requests_total{instance="b", route="/v1/predict", status="200"}', values: 0+150x15}
      - {series: 'hmn_requests_total{instance="b", route="/v1/predict", status="422"}', values: 0+50x15}
      - {series: 'hmn_requests_total{instance="b", route="/v1/predict", status="500"}', values: 0+1x15}
      - {series: 'hmn_requests_total{instance="b", route="/readyz", status="503"}', values: 0+9x15}
    alert_rule_test:
      - alertname: HmnErrors
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: Over 1% of API requests end in a server error.}

  - name: steady refusals, but not one burst
    interval: 1m
    input_series:
      - {series: 'hmn_refusals_total{instance="a", reason="queue_requests"}', values: 0+5x15}
      - {series: 'hmn_refusals_total{instance="b", reason="queue_requests"}', values: 0x12 500x2}
      - {series: 'hmn_refusals_total{instance="b", reason="shutting_down"}', values: 0+5x15}
    alert_rule_test:
      - alertname: HmnOverloaded
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: Requests have been refused with 429 for ten minutes.}

  - name: slow single requests, but not slow files
    interval: 1m
    input_series:
      - {series: 'hmn_request_seconds_bucket{instance="a", route="/v1/predict", le="1.0"}', values: 0+95x15}
      - {series: 'hmn_request_seconds_bucket{instance="a", route="/v1/predict", le="5.0"}', values: 0+100x15}
      - {series: 'hmn_request_seconds_bucket{instance="a", route="/v1/predict", le="+Inf"}', values: 0+100x15}
      - {series: 'hmn_request_seconds_bucket{instance="b", route="/v1/predict/file", le="5.0"}', values: 0x15}
      - {series: 'hmn_request_seconds_bucket{instance="b", route="/v1/predict/file", le="+Inf"}', values: 0+9x15}
      - {series: 'hmn_request_seconds_bucket{instance="b", route="/v1/predict", le="1.0"}', values: 0+100x15}
      - {series: 'hmn_request_seconds_bucket{instance="b", route="/v1/predict", le="5.0"}', values: 0+100x15}
      - {series: 'hmn_request_seconds_bucket{instance="b", route="/v1/predict", le="+Inf"}', values: 0+100x15}
    alert_rule_test:
      - alertname: HmnSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: Over 1% of single requests take more than a second.}

  - name: a dead worker and a refused bundle
    interval: 1m
    input_series:
      - {series: 'hmn_worker_restarts_total{instance="a"}', values: 0 0 1x20}
      - {series: 'hmn_worker_restarts_total{instance="b"}', values: 3x22}
      - {series: 'hmn_reloads_total{instance="a", outcome="refused"}', values: 0 0 1x20}
      - {series: 'hmn_reloads_total{instance="b", outcome="loaded"}', values: 0 0 1x20}
    alert_rule_test:
      - alertname: HmnWorkerDied
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: A worker died and was replaced.}
      - alertname: HmnBundleRefused
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, outcome: refused}
            exp_annotations: {summary: "A new bundle was refused, and the old one is still serving."}
      - {alertname: HmnWorkerDied, eval_time: 20m}
      - {alertname: HmnBundleRefused, eval_time: 20m}

  - name: a roll-out that never finished
    interval: 1m
    input_series:
      - {series: 'hmn_model_info{instance="a", model="default", version="old"}', values: 1x35}
      - {series: 'hmn_model_info{instance="b", model="default", version="new"}', values: 1x35}
      - {series: 'hmn_model_info{instance="a", model="local", version="same"}', values: 1x35}
      - {series: 'hmn_model_info{instance="b", model="local", version="same"}', values: 1x35}
    alert_rule_test:
      - {alertname: HmnVersionsDiffer, eval_time: 10m}
      - alertname: HmnVersionsDiffer
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, model: default}
            exp_annotations: {summary: Replicas answer from different versions of one model.}

  - name: texts unlike the training cases, once there are enough of them
    interval: 5m
    input_series:
      - {series: 'hmn_facts_total{model="drifting"}', values: 0+100x12}
      - {series: 'hmn_no_match_total{model="drifting"}', values: 0+25x12}
      - {series: 'hmn_words_total{model="drifting"}', values: 0+1000x12}
      - {series: 'hmn_unknown_words_total{model="drifting"}', values: 0+350x12}
      - {series: 'hmn_facts_total{model="healthy"}', values: 0+100x12}
      - {series: 'hmn_no_match_total{model="healthy"}', values: 0+15x12}
      - {series: 'hmn_words_total{model="healthy"}', values: 0+1000x12}
      - {series: 'hmn_unknown_words_total{model="healthy"}', values: 0+250x12}
      - {series: 'hmn_facts_total{model="quiet"}', values: 0+1x12}
      - {series: 'hmn_no_match_total{model="quiet"}', values: 0+1x12}
      - {series: 'hmn_words_total{model="quiet"}', values: 0+10x12}
      - {series: 'hmn_unknown_words_total{model="quiet"}', values: 0+10x12}
    alert_rule_test:
      - alertname: HmnManyNoMatches
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning, model: drifting}
            exp_annotations: {summary: Over 20% of facts match nothing.}
      - alertname: HmnManyUnknownWords
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning, model: drifting}
            exp_annotations: {summary: Over 30% of words are unknown to the model.}

  - name: another mix of laws, but not more of the same or a first day
    interval: 1h
    input_series:
      - {series: 'hmn_facts_total{model="shifted"}', values: 0+100x12}
      - {series: 'hmn_suggestions_total{model="shifted", law="2"}', values: 0+80x6 500+20x5}
      - {series: 'hmn_suggestions_total{model="shifted", law="5"}', values: 0+20x6 200+80x5}
      - {series: 'hmn_facts_total{model="busier"}', values: 0+100x6 1600+1000x5}
      - {series: 'hmn_suggestions_total{model="busier", law="2"}', values: 0+80x6 1280+800x5}
      - {series: 'hmn_suggestions_total{model="busier", law="5"}', values: 0+20x6 320+200x5}
      - {series: 'hmn_facts_total{model="new"}', values: 0+1x6 106+100x5}
      - {series: 'hmn_suggestions_total{model="new", law="2"}', values: 0+1x6 6x5}
      - {series: 'hmn_suggestions_total{model="new", law="5"}', values: 0x6 100+100x5}
    alert_rule_test:
      - alertname: HmnLawsShifted
        eval_time: 12h
        exp_alerts:
          - exp_labels: {severity: info, model: shifted}
            exp_annotations:
              summary: Over 30% of suggestions have moved to other laws since the week before.
