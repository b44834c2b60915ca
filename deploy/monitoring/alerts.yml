groups:
  - name: hmn-service
    rules:
      - alert: HmnDown
        expr: up{job="hmn"} == 0 or absent(up{job="hmn"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The service does not answer Prometheus.

      - alert: HmnErrors
        expr: |
          sum by (instance) (rate(hmn_requests_total{route=~"/v[12]/.*", status=~"5.."}[5m]))
            / sum by (instance) (rate(hmn_requests_total{route=~"/v[12]/.*"}[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 1% of API requests end in a server error.

      - alert: HmnOverloaded
        expr: sum by (instance) (rate(hmn_refusals_total{reason!="shutting_down"}[2m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Requests have been refused with 429 for ten minutes.

      - alert: HmnSlow
        expr: |
          histogram_quantile(0.99,
            sum by (instance, le) (rate(hmn_request_seconds_bucket{route="/v1/predict"}[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of single requests take more than a second.

      - alert: HmnWorkerDied
        expr: increase(hmn_worker_restarts_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: A worker died and was replaced.

      - alert: HmnBundleRefused
        expr: increase(hmn_reloads_total{outcome="refused"}[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: A new bundle was refused, and the old one is still serving.

      - alert: HmnVersionsDiffer
        expr: count by (model) (count by (model, version) (hmn_model_info == 1)) > 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Replicas answer from different versions of one model.

  # A court's traffic is thin, so these look at six hours and wait for 200 facts.
  - name: hmn-drift
    rules:
      - alert: HmnManyNoMatches
        expr: |
          sum by (model) (increase(hmn_no_match_total[6h]))
            / (sum by (model) (increase(hmn_facts_total[6h])) >= 200) > 0.2
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Over 20% of facts match nothing.

      - alert: HmnManyUnknownWords
        expr: |
          sum by (model) (increase(hmn_unknown_words_total[6h]))
            / sum by (model) (increase(hmn_words_total[6h])) > 0.3
          and sum by (model) (increase(hmn_facts_total[6h])) >= 200
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Over 30% of words are unknown to the model.

      # Each law's gain in share, summed: the part of the suggestions that has moved.
      - alert: HmnLawsShifted
        expr: |
          sum by (model) (clamp_min(
            sum by (model, law) (increase(hmn_suggestions_total[6h]))
              / ignoring (law) group_left () sum by (model) (increase(hmn_suggestions_total[6h]))
            - sum by (model, law) (increase(hmn_suggestions_total[7d] offset 6h))
              / ignoring (law) group_left ()
                (sum by (model) (increase(hmn_suggestions_total[7d] offset 6h)) >= 200),
            0)) > 0.3
          and sum by (model) (increase(hmn_facts_total[6h])) >= 200
        for: 15m
        labels: {severity: info}
        annotations:
          summary: Over 30% of suggestions have moved to other laws since the week before.
