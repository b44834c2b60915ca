# docker compose up                          the service, on port 8000
# docker compose up hmn-gpu                  the service on a GPU, on port 8001
# docker compose --profile monitoring up     also Prometheus (9090) and Grafana (3000)
# Ports open on this machine only. LISTEN=0.0.0.0 opens the service's to the network.

x-service: &service
  restart: unless-stopped
  environment:
    HMN_API_KEYS: ${HMN_API_KEYS:-}
    HMN_WORKERS: ${HMN_WORKERS:-}
  read_only: true
  # Uploads wait here. A volume, since a tmpfs would count against memory.
  volumes: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Longer than the service's own deadline for accepted work.
  stop_grace_period: 30s

services:
  hmn:
    <<: *service
    image: hmn
    build: {context: ., dockerfile: docker/Dockerfile, target: cpu}
    # An image of this name in a public registry would be someone else's.
    pull_policy: never
    ports: ["${LISTEN:-127.0.0.1}:8000:8000"]

  hmn-gpu:
    <<: *service
    profiles: [gpu]
    image: hmn:gpu
    build: {context: ., dockerfile: docker/Dockerfile, target: gpu}
    pull_policy: never
    ports: ["${LISTEN:-127.0.0.1}:8001:8000"]
    networks:
      default:
        aliases: [hmn]
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: 1, capabilities: [gpu]}

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v2.53.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:11.1.0
    restart: unless-stopped
    depends_on: [prometheus]
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_SECURITY_DISABLE_GRAVATAR: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/hmn.json
    volumes:
      - ./deploy/monitoring/grafana/datasource.yml:/etc/grafana/provisioning/datasources/hmn.yml:ro
      - ./deploy/monitoring/grafana/provider.yml:/etc/grafana/provisioning/dashboards/hmn.yml:ro
      - ./deploy/monitoring/grafana/dashboard.json:/etc/grafana/dashboards/hmn.json:ro
      - grafana:/var/lib/grafana

volumes:
  prometheus:
  grafana:
