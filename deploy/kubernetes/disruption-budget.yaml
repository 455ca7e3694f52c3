apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: eventwise
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: eventwise}
