{{- $cluster := .Values.workloadIdentity.cluster }}
{{- $issuers := .Values.workloadIdentity.issuers }}
{{- if $cluster.rules }}
{{- $_ := required "set workloadIdentity.cluster.issuer to the issuer of this cluster's tokens" $cluster.issuer }}
{{- $issuers = append $issuers (merge (dict "caFile" "/run/cluster/ca.crt" "tokenFile" "/run/cluster/token") $cluster) }}
{{- end }}

{{- range $name := keys .Values.services | sortAlpha }}
{{- $pod := dict "root" $ "name" $name }}
{{- $isApi := eq $name "api" }}
{{- $readsCluster := and $isApi $cluster.rules }}
{{- $hasTls := and $isApi $.Values.api.tlsSecret }}
{{- $env := merge (include "cordon.secretsEnv" . | fromYaml) (dict
  "NATS_URL" (required "set nats.url; values.example.yaml is a start" $.Values.nats.url)
  "CORDON_HOST" "0.0.0.0"
  "CORDON_METRICS_PORT" "9464"
  "CORDON_PUBLIC_URL" (include "cordon.publicUrl" $)) }}
{{- if eq $name "policy" }}{{ $_ := set $env "CORDON_POLICY" "/policy" }}{{ end }}
{{- if eq $name "relay" }}{{ $_ := set $env "CORDON_STREAM_REPLICAS" $.Values.nats.streamReplicas }}{{ end }}
{{- if and $isApi $issuers }}{{ $_ := set $env "CORDON_WORKLOADS" $issuers }}{{ end }}
{{- if $hasTls }}{{ $_ := merge $env (dict "CORDON_TLS_CERT" "/run/tls/tls.crt" "CORDON_TLS_KEY" "/run/tls/tls.key") }}{{ end }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "cordon.metadata" $pod | nindent 2 }}
automountServiceAccountToken: false
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "cordon.metadata" $pod | nindent 2 }}
spec:
  replicas: {{ (include "cordon.options" $pod | fromYaml).replicas }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "cordon.selector" $pod | nindent 6 }}
  template:
    metadata: {{- include "cordon.podMetadata" $pod | nindent 6 }}
    spec:
      {{- include "cordon.pod" $pod | nindent 6 }}
      serviceAccountName: {{ include "cordon.name" $pod }}
      # A service drains for up to 20 seconds.
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "cordon.selector" $pod | nindent 14 }}
        {{- end }}
      containers:
        - {{- include "cordon.container" (merge (dict "env" $env) $pod) | nindent 10 }}
          args: [serve, {{ $name }}]
          ports:
            - { name: metrics, containerPort: 9464 }
            {{- if $isApi }}
            - { name: http, containerPort: 7420 }
            {{- end }}
          startupProbe:
            httpGet: { path: /healthz, port: metrics }
            periodSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: { path: /readyz, port: metrics }
            timeoutSeconds: 5
          # Not /readyz: a restart does not bring Postgres or NATS back.
          livenessProbe:
            httpGet: { path: /healthz, port: metrics }
            timeoutSeconds: 5
            failureThreshold: 6
          {{- if $isApi }}
          # Requests keep coming until every node has heard that the pod is leaving.
          lifecycle:
            preStop: { sleep: { seconds: 5 } }
          {{- end }}
          volumeMounts:
            {{- include "cordon.mounts" $pod | nindent 12 }}
            {{- if eq $name "policy" }}
            - { name: policy, mountPath: /policy, readOnly: true }
            {{- end }}
            {{- if $readsCluster }}
            - { name: cluster, mountPath: /run/cluster, readOnly: true }
            {{- end }}
            {{- if $hasTls }}
            - { name: tls, mountPath: /run/tls, readOnly: true }
            {{- end }}
      volumes:
        {{- include "cordon.volumes" $pod | nindent 8 }}
        {{- if eq $name "policy" }}
        - name: policy
          configMap: { name: {{ $.Values.policy.existingConfigMap | default (include "cordon.name" $pod) | quote }} }
        {{- end }}
        {{- if $readsCluster }}
        # Any service account may read the cluster's public keys.
        - name: cluster
          projected:
            sources:
              - serviceAccountToken: { path: token }
              - configMap: { name: kube-root-ca.crt }
        {{- end }}
        {{- if $hasTls }}
        - name: tls
          secret: { secretName: {{ quote $.Values.api.tlsSecret }}, defaultMode: 288 }
        {{- end }}
---
{{ include "cordon.disruptionBudget" $pod }}
{{- with $.Values.networkPolicy }}
{{- if .enabled }}
{{- /* A rule with no peers would let everyone in. */}}
{{- $ingress := list }}
{{- if .metricsFrom }}{{ $ingress = append $ingress (dict "from" .metricsFrom "ports" (list (dict "port" 9464))) }}{{ end }}
{{- $callers := .apiFrom }}
{{- if $.Values.proxy.upstream }}
{{- $proxy := include "cordon.selector" (dict "root" $ "name" "proxy") | fromYaml }}
{{- $callers = append $callers (dict "podSelector" (dict "matchLabels" $proxy)) }}
{{- end }}
{{- if and $isApi $callers }}{{ $ingress = append $ingress (dict "from" $callers "ports" (list (dict "port" 7420))) }}{{ end }}
{{- $reaches := list "postgres" "nats" (ternary "cluster" "" (not (empty $readsCluster))) }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "cordon.metadata" $pod | nindent 2 }}
spec: {{- include "cordon.networkPolicy" (merge (dict "ingress" $ingress "reaches" $reaches) $pod) | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}
