# `docker compose up` needs no other step. docs/running.md describes this file and the overrides in infra/.
name: cordon

x-confined: &confined
  user: "1000:1000"
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  init: true
  logging: { driver: local }
  networks: [inside]

x-cordon: &cordon
  <<: *confined
  image: cordon-fabric:local
  pull_policy: never

x-checks: &checks
  interval: 10s
  timeout: 5s
  start_period: 2m
  start_interval: 1s

x-settings: &settings
  CORDON_KEYS: /run/cordon/keys
  DATABASE_URL_FILE: /run/cordon/database-url
  NATS_URL: nats://nats:4222
  CORDON_HOST: 0.0.0.0
  CORDON_METRICS_PORT: 9464
  CORDON_PUBLIC_URL: ${CORDON_PUBLIC_URL:-http://localhost:${CORDON_HTTP_PORT:-7420}}
  CORDON_LOG_LEVEL:
  OTEL_EXPORTER_OTLP_ENDPOINT:

# Each service mounts one volume of secrets: its own.
x-service: &service
  <<: *cordon
  environment: *settings
  restart: unless-stopped
  stop_grace_period: 25s
  depends_on:
    migrate: { condition: service_completed_successfully }
    nats: { condition: service_healthy }
  healthcheck:
    <<: *checks
    test: [CMD, node, -e, "fetch('http://127.0.0.1:9464/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

x-admin-settings: &admin-settings
  CORDON_SECRETS: /secrets
  CORDON_KEYS: /secrets/admin/keys
  DATABASE_URL_FILE: /secrets/admin/database-url

services:
  provision:
    <<: *cordon
    build: { context: ., dockerfile: infra/Dockerfile }
    pull_policy: build
    command: [provision]
    environment:
      CORDON_SECRETS: /secrets
      CORDON_KEYS: /secrets/admin/keys
      CORDON_DATABASE: postgres://postgres@postgres/cordon
    volumes:
      - admin-secrets:/secrets/admin
      - nats-secrets:/secrets/nats
      - postgres-secrets:/secrets/postgres
      - provenance-secrets:/secrets/provenance
      - context-secrets:/secrets/context
      - policy-secrets:/secrets/policy
      - memory-secrets:/secrets/memory
      - a2a-secrets:/secrets/a2a
      - incident-secrets:/secrets/incident
      - relay-secrets:/secrets/relay
      - auth-secrets:/secrets/auth
      - api-secrets:/secrets/api
      - proxy-secrets:/secrets/proxy
    networks: []
    network_mode: none

  postgres:
    <<: *confined
    image: postgres:18
    command: [postgres, -h0.0.0.0, --max_connections=300, --hba_file=/etc/cordon/pg_hba.conf]
    environment:
      POSTGRES_DB: cordon
      POSTGRES_PASSWORD_FILE: /run/cordon/password
    volumes:
      - postgres-secrets:/run/cordon:ro
      - postgres-data:/var/lib/postgresql
      - ./infra/postgres:/etc/cordon:ro
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    shm_size: 256m
    restart: unless-stopped
    stop_grace_period: 1m
    depends_on:
      provision: { condition: service_completed_successfully }
    healthcheck:
      <<: *checks
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, postgres]

  nats:
    <<: *confined
    image: nats:2.15-alpine
    command: [nats-server, --config, nats.conf]
    working_dir: /run/cordon
    environment:
      NATS_NAME: nats
      NATS_LISTEN: 0.0.0.0:4222
      NATS_CLUSTER: 0.0.0.0:6222
      NATS_MONITOR: 127.0.0.1:8222
      # A new volume takes this folder's mode, which lets any user write.
      NATS_STORE: /var/tmp
    # Docker makes the working folder as root, and would copy that owner onto the empty volume.
    volumes: ["nats-secrets:/run/cordon:ro,nocopy", "nats-data:/var/tmp"]
    networks: [inside, outside]
    ports: ["${CORDON_BIND:-127.0.0.1}:4222:4222"]
    restart: unless-stopped
    depends_on:
      provision: { condition: service_completed_successfully }
    healthcheck:
      <<: *checks
      # Docker may hand containers a proxy, and this wget knows no exception for loopback.
      test: [CMD, wget, -Y, "off", -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]

  migrate:
    <<: *cordon
    command: [migrate]
    environment: *admin-settings
    volumes: ["admin-secrets:/secrets/admin:ro"]
    depends_on:
      postgres: { condition: service_healthy }

  provenance:
    <<: *service
    command: [serve, provenance]
    volumes: ["provenance-secrets:/run/cordon:ro"]
    environment:
      <<: *settings
      CORDON_CLASSIFIER:
      CORDON_CLASSIFIER_MS:
    networks: [inside, outside]

  context:
    <<: *service
    command: [serve, context]
    volumes: ["context-secrets:/run/cordon:ro"]

  policy:
    <<: *service
    command: [serve, policy]
    volumes: ["policy-secrets:/run/cordon:ro", "${CORDON_POLICY:-./infra/policy}:/policy:ro"]
    environment:
      <<: *settings
      CORDON_POLICY: /policy
    # The variables that the policy's `secrets` name.
    env_file: &policy-secrets [{ path: infra/policy.env, required: false }]

  memory:
    <<: *service
    command: [serve, memory]
    volumes: ["memory-secrets:/run/cordon:ro"]

  a2a:
    <<: *service
    command: [serve, a2a]
    volumes: ["a2a-secrets:/run/cordon:ro"]

  incident:
    <<: *service
    command: [serve, incident]
    volumes: ["incident-secrets:/run/cordon:ro"]
    environment:
      <<: *settings
      CORDON_WEBHOOK_HOSTS:
    networks: [inside, outside]

  relay:
    <<: *service
    command: [serve, relay]
    volumes: ["relay-secrets:/run/cordon:ro"]

  auth:
    <<: *service
    command: [serve, auth]
    volumes: ["auth-secrets:/run/cordon:ro"]

  api:
    <<: *service
    command: [serve, api]
    volumes: ["api-secrets:/run/cordon:ro"]
    env_file: [{ path: infra/api.env, required: false }]
    networks: [inside, outside]
    ports: ["${CORDON_BIND:-127.0.0.1}:${CORDON_HTTP_PORT:-7420}:7420"]

  # CORDON_PROXY_UPSTREAM=https://api.openai.com CORDON_PROXY_PROMPTS=user docker compose --profile proxy up
  proxy:
    <<: *cordon
    profiles: [proxy]
    command:
      - proxy
      - --upstream=${CORDON_PROXY_UPSTREAM:-}
      - --prompts=${CORDON_PROXY_PROMPTS:-}
      - --host=0.0.0.0
      - --state=/state
    environment:
      CORDON_URL: http://api:7420
      CORDON_READER_URL:
      CORDON_READER_MODEL:
      CORDON_READER_KEY:
    # Its volume of secrets only ever holds the certificate authority.
    volumes: ["proxy-secrets:/run/cordon:ro", "proxy-data:/state"]
    networks: [inside, outside]
    # It has no TLS of its own, so CORDON_BIND does not widen this.
    ports: ["127.0.0.1:7449:7449"]
    restart: unless-stopped
    stop_grace_period: 30s
    depends_on:
      api: { condition: service_healthy }
      context: { condition: service_healthy }
      policy: { condition: service_healthy }
      provenance: { condition: service_healthy }
    healthcheck:
      <<: *checks
      test: [CMD, node, -e, "fetch('http://127.0.0.1:7449/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

  # For commands that need the keys: docker compose run --rm admin doctor
  admin:
    <<: *cordon
    profiles: [admin]
    environment:
      <<: *admin-settings
      CORDON_BACKUP_PASSPHRASE:
      NATS_URL: nats://nats:4222
      CORDON_POLICY: /policy
      CORDON_PUBLIC_URL: ${CORDON_PUBLIC_URL:-http://localhost:${CORDON_HTTP_PORT:-7420}}
    env_file: *policy-secrets
    volumes:
      - admin-secrets:/secrets/admin
      - nats-secrets:/secrets/nats
      - postgres-secrets:/secrets/postgres
      - provenance-secrets:/secrets/provenance
      - context-secrets:/secrets/context
      - policy-secrets:/secrets/policy
      - memory-secrets:/secrets/memory
      - a2a-secrets:/secrets/a2a
      - incident-secrets:/secrets/incident
      - relay-secrets:/secrets/relay
      - auth-secrets:/secrets/auth
      - api-secrets:/secrets/api
      - ${CORDON_POLICY:-./infra/policy}:/policy:ro

  # OTEL_EXPORTER_OTLP_ENDPOINT=http://collector:4318 docker compose --profile observe up
  collector:
    <<: *confined
    profiles: [observe]
    image: otel/opentelemetry-collector:0.135.0
    command: [--config, /etc/cordon/collector.yaml]
    volumes: ["./infra/observe:/etc/cordon:ro"]
    networks: [inside, outside]
    restart: unless-stopped

  prometheus:
    <<: *confined
    profiles: [observe]
    image: prom/prometheus:v3.5.0
    user: "65534:65534"
    command: [--config.file=/etc/cordon/prometheus.yml, --storage.tsdb.path=/prometheus]
    volumes: ["./infra/observe:/etc/cordon:ro", "prometheus-data:/prometheus"]
    restart: unless-stopped

  # It has no account, and so no password: anyone on this machine may look, and nobody may change anything.
  grafana:
    <<: *confined
    profiles: [observe]
    image: grafana/grafana:12.1.1
    user: "472:472"
    environment:
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/cordon/dashboard.json
    volumes:
      - ./infra/observe:/etc/cordon:ro
      - ./infra/observe/datasource.yaml:/etc/grafana/provisioning/datasources/cordon.yaml:ro
    tmpfs: [/tmp, "/var/lib/grafana:mode=1777"]
    networks: [inside, outside]
    ports: ["127.0.0.1:3000:3000"]
    restart: unless-stopped

networks:
  inside: { internal: true }
  # For what is published, or calls a webhook, a mail server, a classifier, a model or an identity provider.
  outside:

volumes:
  postgres-data:
  nats-data:
  prometheus-data:
  proxy-data:
  admin-secrets:
  nats-secrets:
  postgres-secrets:
  provenance-secrets:
  context-secrets:
  policy-secrets:
  memory-secrets:
  a2a-secrets:
  incident-secrets:
  relay-secrets:
  auth-secrets:
  api-secrets:
  proxy-secrets:
