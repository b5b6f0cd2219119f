{{- $pod := dict "root" . "name" "api" }}
apiVersion: v1
kind: Service
metadata:
  {{- include "cordon.metadata" $pod | nindent 2 }}
  annotations: {{ toJson .Values.api.serviceAnnotations }}
spec:
  type: {{ .Values.api.serviceType }}
  selector: {{- include "cordon.selector" $pod | nindent 4 }}
  ports:
    - { name: http, port: 7420, targetPort: http, appProtocol: {{ ternary "http" "https" (empty .Values.api.tlsSecret) }} }
{{- with .Values.ingress }}
{{- if .host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "cordon.metadata" $pod | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  # Without a Secret, the controller's own certificate serves.
  tls:
    - hosts: [{{ quote .host }}]
      {{- with .tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ include "cordon.name" $pod }}, port: { name: http } }
{{- end }}
{{- end }}
