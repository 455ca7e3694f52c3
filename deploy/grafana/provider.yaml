apiVersion: 1
providers:
  - {name: eventwise, type: file, options: {path: /etc/grafana/dashboards}}
