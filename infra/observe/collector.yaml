receivers:
  otlp:
    protocols:
      http: { endpoint: "0.0.0.0:4318" }

processors:
  memory_limiter: { check_interval: 1s, limit_mib: 256 }
  batch: {}

# This one only counts spans in the collector's log. Add the exporter of your tracing system, here and below.
exporters:
  debug: {}

service:
  pipelines:
    traces: { receivers: [otlp], processors: [memory_limiter, batch], exporters: [debug] }
