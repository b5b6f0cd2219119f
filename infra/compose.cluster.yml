# Three NATS nodes that each keep the event stream, and two replicas of every service:
#   docker compose -f docker-compose.yml -f infra/compose.cluster.yml up
x-nodes: &nodes
  NATS_URL: nats://nats:4222,nats://nats-2:4222,nats://nats-3:4222

x-replicated: &replicated
  environment: *nodes
  deploy: { replicas: 2 }
  depends_on:
    nats-2: { condition: service_healthy }
    nats-3: { condition: service_healthy }

services:
  provision:
    environment: { CORDON_NATS_NODES: "nats,nats-2,nats-3" }

  # A cluster cannot take over the store of a lone server.
  nats:
    volumes: ["nats-1-data:/var/tmp"]

  nats-2:
    extends: { file: docker-compose.yml, service: nats }
    environment: { NATS_NAME: nats-2 }
    volumes: ["nats-2-data:/var/tmp"]
    ports: !override ["${CORDON_BIND:-127.0.0.1}:4223:4222"]

  nats-3:
    extends: { file: docker-compose.yml, service: nats }
    environment: { NATS_NAME: nats-3 }
    volumes: ["nats-3-data:/var/tmp"]
    ports: !override ["${CORDON_BIND:-127.0.0.1}:4224:4222"]

  provenance: *replicated
  context: *replicated
  policy: *replicated
  memory: *replicated
  a2a: *replicated
  incident: *replicated
  auth: *replicated

  relay:
    <<: *replicated
    environment:
      <<: *nodes
      CORDON_STREAM_REPLICAS: 3

  api:
    <<: *replicated
    ports: !override ["${CORDON_BIND:-127.0.0.1}:7420-7421:7420"]

  admin:
    environment: *nodes

volumes:
  nats-1-data:
  nats-2-data:
  nats-3-data:
