apiVersion: v1
kind: Service
metadata:
  name: eventwise
spec:
  selector: {app.kubernetes.io/name: eventwise}
  ports:
    - {name: http, port: 80, targetPort: http}
