apiVersion: apps/v1
kind: Deployment
metadata:
  name: eventwise
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: eventwise}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app.kubernetes.io/name: eventwise}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8000"}
    spec:
      # Service links would set EVENTWISE_PORT to a URL.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 200 # longer than the time budget
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: eventwise
          image: eventwise
          ports:
            - {name: http, containerPort: 8000}
          env:
            - {name: EVENTWISE_WORKERS, value: "2"}
            - name: EVENTWISE_API_KEYS
              valueFrom:
                secretKeyRef: {name: eventwise, key: api-keys, optional: true}
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 2Gi}
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            preStop: # until the pod has left the Service's endpoints
              exec: {command: [sleep, "5"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
