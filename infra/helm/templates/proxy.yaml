{{- with .Values.proxy }}
{{- if .upstream }}
{{- $pod := dict "root" $ "name" "proxy" }}
{{- $prompts := required "set proxy.prompts to user or untrusted" .prompts }}
{{- $name := include "cordon.name" $pod }}
{{- if and (gt (int .replicas) 1) (ne .storage.accessMode "ReadWriteMany") }}
{{- fail "replicas of the proxy share one folder: set proxy.storage.accessMode to ReadWriteMany" }}
{{- end }}
# It holds no secret: each caller brings its own Cordon token and its own key for the provider.
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "cordon.metadata" $pod | nindent 2 }}
spec:
  replicas: {{ .replicas }}
  strategy:
    type: {{ ternary "RollingUpdate" "Recreate" (eq .storage.accessMode "ReadWriteMany") }}
  selector:
    matchLabels: {{- include "cordon.selector" $pod | nindent 6 }}
  template:
    metadata: {{- include "cordon.podMetadata" $pod | nindent 6 }}
    spec:
      {{- include "cordon.pod" $pod | nindent 6 }}
      # It lets answers finish for up to 25 seconds.
      terminationGracePeriodSeconds: 35
      containers:
        - {{- include "cordon.container" (merge (dict "env" (dict "CORDON_URL" (include "cordon.apiUrl" $))) $pod) | nindent 10 }}
          args: {{ concat (list "proxy" "--upstream" .upstream "--prompts" $prompts "--host" "0.0.0.0" "--state" "/state") .args | toJson }}
          ports: [{ name: http, containerPort: 7449 }]
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            preStop: { sleep: { seconds: 5 } }
          volumeMounts:
            - { name: state, mountPath: /state }
            {{- include "cordon.caMount" $pod | nindent 12 }}
      volumes:
        - name: state
          persistentVolumeClaim: { claimName: {{ $name }} }
        {{- include "cordon.caVolume" $pod | nindent 8 }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {{- include "cordon.metadata" $pod | nindent 2 }}
spec:
  accessModes: [{{ .storage.accessMode }}]
  resources:
    requests: { storage: {{ .storage.size }} }
  {{- with .storage.className }}
  storageClassName: {{ quote . }}
  {{- end }}
---
apiVersion: v1
kind: Service
metadata: {{- include "cordon.metadata" $pod | nindent 2 }}
spec:
  selector: {{- include "cordon.selector" $pod | nindent 4 }}
  ports: [{ name: http, port: 7449, targetPort: http }]
---
{{ include "cordon.disruptionBudget" $pod }}
{{- if $.Values.networkPolicy.enabled }}
{{- $ingress := list }}
{{- with $.Values.networkPolicy.apiFrom }}{{ $ingress = list (dict "from" . "ports" (list (dict "port" 7449))) }}{{ end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "cordon.metadata" $pod | nindent 2 }}
spec: {{- include "cordon.networkPolicy" (merge (dict "ingress" $ingress "reaches" (list "api")) $pod) | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}
