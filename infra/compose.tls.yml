# TLS for HTTP, NATS and Postgres. It also goes together with compose.cluster.yml:
#   docker compose -f docker-compose.yml -f infra/compose.tls.yml up
x-client: &client
  CORDON_NATS_TLS: "true"
  NODE_EXTRA_CA_CERTS: /run/cordon/ca.crt
  CORDON_PUBLIC_URL: ${CORDON_PUBLIC_URL:-https://localhost:${CORDON_HTTP_PORT:-7420}}

x-admin: &admin
  <<: *client
  NODE_EXTRA_CA_CERTS: /secrets/admin/ca.crt

services:
  provision:
    environment:
      CORDON_TLS_NAMES: ${CORDON_TLS_NAMES:-localhost,127.0.0.1}
      CORDON_CERTIFICATES: /certificates
    volumes: ["${CORDON_CERTIFICATES:-./infra/certificates}:/certificates:ro"]

  postgres:
    command:
      - postgres
      - -h0.0.0.0
      - --max_connections=300
      - --hba_file=/etc/cordon/pg_hba-tls.conf
      - --ssl=on
      - --ssl_cert_file=/run/cordon/tls.crt
      - --ssl_key_file=/run/cordon/tls.key

  migrate: { environment: *admin }
  admin: { environment: *admin }
  provenance: { environment: *client }
  context: { environment: *client }
  policy: { environment: *client }
  memory: { environment: *client }
  a2a: { environment: *client }
  incident: { environment: *client }
  relay: { environment: *client }
  auth: { environment: *client }

  api:
    environment:
      <<: *client
      CORDON_TLS_CERT: /run/cordon/tls.crt
      CORDON_TLS_KEY: /run/cordon/tls.key

  proxy:
    environment:
      CORDON_URL: https://api:7420
      NODE_EXTRA_CA_CERTS: /run/cordon/ca.crt
