global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # The alert rules expect this job's name.
  - job_name: hmn
    # Compose answers this name with every running container of the service, CPU or GPU.
    dns_sd_configs:
      - names: [hmn]
        type: A
        port: 8000
