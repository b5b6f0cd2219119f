# helm install cordon infra/helm --namespace cordon --values infra/helm/values.example.yaml
image:
  repository: registry.example.com/cordon

nats:
  url: tls://nats.nats.svc:4222
  streamReplicas: 3

ingress:
  host: cordon.example.com
  className: nginx
  tlsSecret: cordon-example-com

policy:
  files:
    cordon.yaml: |
      version: 1
      mode: enforce
      tools:
        read_ticket: { sink: NONE }
        send_email: { sink: SEND, args: { to: { role: destination, kind: email } } }

workloadIdentity:
  cluster:
    # kubectl get --raw /.well-known/openid-configuration
    issuer: https://kubernetes.default.svc.cluster.local
    rules:
      - claims: { kubernetes.io: { namespace: support } }
        tenant: acme
        agent: { claim: [kubernetes.io, serviceaccount, name] }

proxy:
  upstream: https://api.openai.com
  prompts: user

services:
  policy: { replicas: 3 }

networkPolicy:
  postgresTo: [{ ipBlock: { cidr: 10.20.0.0/24 } }]
  natsTo: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: nats } } }]
  metricsFrom: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: monitoring } } }]
