{{/* The templates that take a dict get `root`, and `name`: a service, "migrate" or "proxy". */}}

{{- define "cordon.name" -}}
{{ .root.Release.Name | trunc 48 | trimSuffix "-" }}-{{ .name }}
{{- end }}

{{- define "cordon.selector" -}}
app.kubernetes.io/name: cordon
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .name }}
{{- end }}

{{- define "cordon.metadata" -}}
name: {{ include "cordon.name" . }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "cordon.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{/* A pod's own values over the defaults. */}}
{{- define "cordon.options" -}}
{{- $own := get (ternary .root.Values.services .root.Values (hasKey .root.Values.services .name)) .name }}
{{- mergeOverwrite (deepCopy .root.Values.defaults) (deepCopy $own) | toYaml }}
{{- end }}

{{- define "cordon.apiUrl" -}}
http{{ if .Values.api.tlsSecret }}s{{ end }}://{{ include "cordon.name" (dict "root" . "name" "api") }}.{{ .Release.Namespace }}.svc:7420
{{- end }}

{{- define "cordon.publicUrl" -}}
{{- if .Values.publicUrl }}{{ .Values.publicUrl }}
{{- else if .Values.ingress.host }}https://{{ .Values.ingress.host }}
{{- else }}{{ include "cordon.apiUrl" . }}
{{- end }}
{{- end }}
