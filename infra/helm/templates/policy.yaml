{{- if not .Values.policy.existingConfigMap }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "cordon.metadata" (dict "root" . "name" "policy") | nindent 2 }}
data: {{- toYaml .Values.policy.files | nindent 2 }}
{{- end }}
