global:
  scrape_interval: 15s

scrape_configs:
  - job_name: cordon
    # A service's name resolves to all of its replicas.
    dns_sd_configs:
      - names: [provenance, context, policy, memory, a2a, incident, relay, auth, api]
        type: A
        port: 9464
    relabel_configs:
      - { source_labels: [__meta_dns_name], target_label: service }
