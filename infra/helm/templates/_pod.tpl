{{/* What every pod has. It meets the restricted profile, and has no right in the cluster. */}}
{{- define "cordon.podMetadata" -}}
{{- $own := include "cordon.options" . | fromYaml -}}
labels: {{ merge (include "cordon.selector" . | fromYaml) $own.podLabels | toJson }}
annotations: {{ toJson $own.podAnnotations }}
{{- end }}

{{- define "cordon.pod" -}}
{{- $own := include "cordon.options" . | fromYaml -}}
automountServiceAccountToken: false
# A Service called "cordon" would otherwise set CORDON_PORT.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  seccompProfile: { type: RuntimeDefault }
  {{- range $name, $id := .root.Values.podUser }}
  {{ $name }}: {{ int64 $id }}
  {{- end }}
imagePullSecrets:
  {{- range .root.Values.image.pullSecrets }}
  - name: {{ quote . }}
  {{- else }} []
  {{- end }}
nodeSelector: {{ toJson $own.nodeSelector }}
tolerations: {{ toJson $own.tolerations }}
{{- with $own.priorityClassName }}
priorityClassName: {{ quote . }}
{{- end }}
{{- end }}

{{/* It also takes `env`, the settings that the chart makes, which the pod's own override. */}}
{{- define "cordon.container" -}}
{{- $own := include "cordon.options" . | fromYaml }}
{{- $image := .root.Values.image }}
{{- $env := merge .env (dict "CORDON_LOG_LEVEL" .root.Values.logLevel) }}
{{- if .root.Values.caConfigMap }}{{ $_ := set $env "NODE_EXTRA_CA_CERTS" "/etc/cordon/ca/ca.crt" }}{{ end -}}
name: {{ .name }}
image: {{ required "set image.repository; values.example.yaml is a start" $image.repository }}
  {{- if $image.digest }}@{{ $image.digest }}{{ else }}:{{ $image.tag | default .root.Chart.AppVersion }}{{ end }}
imagePullPolicy: {{ $image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
terminationMessagePolicy: FallbackToLogsOnError
resources: {{ toJson $own.resources }}
{{- /* Kubernetes expands $(NAME), and reads $$ as one dollar sign. */}}
env:
  {{- range $name, $value := mergeOverwrite $env $own.env }}
  - name: {{ quote $name }}
    value: {{ ternary $value (toJson $value) (kindIs "string" $value) | replace "$" "$$" | quote }}
  {{- end }}
{{- with $own.envSecrets }}
envFrom:
  {{- range . }}
  - secretRef: { name: {{ quote . }} }
  {{- end }}
{{- end }}
{{- end }}

{{/* The keys and the database login that `cordon kubernetes-secrets` made for it. */}}
{{- define "cordon.secretsEnv" -}}
CORDON_KEYS: /run/cordon
DATABASE_URL_FILE: /run/cordon/database-url
{{- end }}

{{- define "cordon.mounts" -}}
- { name: secrets, mountPath: /run/cordon, readOnly: true }
{{ include "cordon.caMount" . }}
{{- end }}

{{- define "cordon.volumes" -}}
- name: secrets
  secret: { secretName: {{ .root.Values.secretsName }}-{{ .name }}, defaultMode: 288 }
{{ include "cordon.caVolume" . }}
{{- end }}

{{- define "cordon.caMount" -}}
{{- if .root.Values.caConfigMap -}}
- { name: ca, mountPath: /etc/cordon/ca, readOnly: true }
{{- end }}
{{- end }}

{{- define "cordon.caVolume" -}}
{{- with .root.Values.caConfigMap -}}
- name: ca
  configMap: { name: {{ quote . }} }
{{- end }}
{{- end }}

{{- define "cordon.disruptionBudget" -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "cordon.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  # While Postgres is away no service is ready, and that must not keep a node from draining.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "cordon.selector" . | nindent 6 }}
{{- end }}
