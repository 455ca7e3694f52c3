# docker compose -f deploy/compose.yaml up --build
name: eventwise
services:
  eventwise:
    build: ..
    image: eventwise:0.1.0
    ports: ["127.0.0.1:8000:8000"]
    environment:
      EVENTWISE_WORKERS: "2"
      EVENTWISE_API_KEYS: # passed on if it is set
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 2g
    stop_grace_period: 200s # longer than the time budget
    restart: unless-stopped
  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    restart: unless-stopped
  grafana:
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/eventwise.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/eventwise.yaml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/eventwise.json:ro
    depends_on: [prometheus]
    restart: unless-stopped
volumes:
  prometheus:
