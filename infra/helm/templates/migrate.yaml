{{- $pod := dict "root" . "name" "migrate" }}
{{- $env := merge (include "cordon.secretsEnv" . | fromYaml) (dict "CORDON_SECRETS" "/secrets") }}
# The only pod that has the owner's login. If it fails, no service is replaced.
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "cordon.metadata" $pod | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    metadata: {{- include "cordon.podMetadata" $pod | nindent 6 }}
    spec:
      {{- include "cordon.pod" $pod | nindent 6 }}
      restartPolicy: Never
      containers:
        - {{- include "cordon.container" (merge (dict "env" $env) $pod) | nindent 10 }}
          args: [migrate]
          volumeMounts:
            {{- include "cordon.mounts" $pod | nindent 12 }}
            - { name: passwords, mountPath: /secrets/admin/passwords, readOnly: true }
      volumes:
        {{- include "cordon.volumes" $pod | nindent 8 }}
        - name: passwords
          secret: { secretName: {{ .Values.secretsName }}-passwords, defaultMode: 288 }
{{- if .Values.networkPolicy.enabled }}
---
# A hook too, so that it is there before the job in a namespace that denies all traffic.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "cordon.metadata" $pod | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: "-1"
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec: {{- include "cordon.networkPolicy" (merge (dict "ingress" list "reaches" (list "postgres")) $pod) | nindent 2 }}
{{- end }}
