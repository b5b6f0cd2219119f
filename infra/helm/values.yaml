# docs/kubernetes.md describes the steps, and values.example.yaml is a start.

image:
  # Required: the image that infra/Dockerfile builds.
  repository: ""
  # By default, the chart's appVersion. A digest takes its place.
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# The --name that `cordon kubernetes-secrets` was given. The chart itself holds no secret.
secretsName: cordon

# Where people reach the console, for links. By default, the Ingress's host or the Service's name.
publicUrl: ""
logLevel: info

nats:
  # Required: the servers, with commas between. tls:// makes TLS a condition.
  url: ""
  # How many NATS nodes keep the event stream. It counts only when the stream is made.
  streamReplicas: 1

# A ConfigMap whose ca.crt signs the certificates of Postgres and NATS, if no public authority does.
caConfigMap: ""

# The policy of every tenant that has none of its own. A change comes into force with no restart.
policy:
  files:
    cordon.yaml: |
      version: 1
      mode: enforce
  # A ConfigMap of your own, in place of `files`.
  existingConfigMap: ""

workloadIdentity:
  # This cluster's service accounts. With rules, `issuer` is required.
  cluster:
    issuer: ""
    audience: cordon
    jwksUrl: https://kubernetes.default.svc/openid/v1/jwks
    rules: []
  # Further entries of CORDON_WORKLOADS, such as a CI system's.
  issuers: []

api:
  # A kubernetes.io/tls Secret. With it, the API serves HTTPS alone.
  tlsSecret: ""
  serviceType: ClusterIP
  serviceAnnotations: {}

ingress:
  host: ""
  className: ""
  tlsSecret: ""
  annotations: {}

# What every pod gets. An entry of `services`, `migrate` or `proxy` may override any of it.
defaults:
  replicas: 2
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }
  # Further settings by name, and Secrets whose keys are settings.
  env: {}
  envSecrets: []
  # Further rules of its NetworkPolicy, such as one for a collector of traces.
  egress: []
  # Whether it may reach public addresses on port 443.
  internet: false
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  priorityClassName: ""

services:
  provenance: {}
  context: {}
  policy: {}
  memory: {}
  a2a: {}
  # For webhooks and Slack, and on ports 465 and 587 for mail.
  incident: { internet: true }
  relay: {}
  auth: {}
  # For identity providers.
  api: { internet: true }

migrate: {}

# The model proxy. It runs if it has an upstream, such as https://api.openai.com.
proxy:
  upstream: ""
  # `user` if only a person writes the user messages, and `untrusted` if they may hold other text.
  prompts: ""
  # Further options of `cordon proxy`.
  args: []
  # More than one need a volume that they can share.
  replicas: 1
  storage: { size: 5Gi, className: "", accessMode: ReadWriteOnce }
  internet: true

# On OpenShift, set each of these to null.
podUser:
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000

# Each list holds peers of a NetworkPolicy.
networkPolicy:
  enabled: true
  # Who may reach the API and the model proxy. Add an ipBlock for a load balancer.
  apiFrom: [{ namespaceSelector: {} }]
  # Who may scrape /metrics. By default, nobody.
  metricsFrom: []
  # Where these are. An empty list allows any address, on their ports alone.
  postgresTo: []
  postgresPort: 5432
  natsTo: []
  dnsTo: []
