{{/* It also takes `ingress`, its rules, and `reaches`, which may hold "postgres", "nats", "api" and "cluster". */}}
{{- define "cordon.networkPolicy" -}}
{{- $own := include "cordon.options" . | fromYaml }}
{{- $network := .root.Values.networkPolicy -}}
podSelector:
  matchLabels: {{- include "cordon.selector" . | nindent 4 }}
policyTypes: [Ingress, Egress]
ingress: {{ toJson .ingress }}
egress:
  - to: {{ toJson $network.dnsTo }}
    ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
  {{- if has "postgres" .reaches }}
  - to: {{ toJson $network.postgresTo }}
    ports: [{ port: {{ $network.postgresPort }} }]
  {{- end }}
  {{- if has "nats" .reaches }}
  {{- $ports := list }}
  {{- range splitList "," .root.Values.nats.url }}
  {{- $ports = append $ports (dict "port" (regexFind ":[0-9]+$" (trim . | trimSuffix "/") | trimPrefix ":" | default "4222" | int)) }}
  {{- end }}
  - to: {{ toJson $network.natsTo }}
    ports: {{ uniq $ports | toJson }}
  {{- end }}
  {{- if has "api" .reaches }}
  - to:
      - podSelector:
          matchLabels: {{- include "cordon.selector" (dict "root" .root "name" "api") | nindent 12 }}
    ports: [{ port: 7420 }]
  {{- end }}
  {{- if has "cluster" .reaches }}
  # The API server's keys. A policy sees the address behind its Service, which differs between clusters.
  - ports: [{ port: 443 }, { port: 6443 }, { port: 8443 }]
  {{- end }}
  {{- if $own.internet }}
  - to:
      - ipBlock:
          cidr: 0.0.0.0/0
          except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
      - ipBlock: { cidr: "2000::/3" }
    ports: [{ port: 443 }{{ if eq .name "incident" }}, { port: 465 }, { port: 587 }{{ end }}]
  {{- end }}
  {{- range $own.egress }}
  - {{ toJson . }}
  {{- end }}
{{- end }}
