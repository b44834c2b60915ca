apiVersion: 1
providers:
  - name: hmn
    type: file
    options:
      path: /etc/grafana/dashboards
