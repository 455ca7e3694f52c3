FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 EVENTWISE_CACHE_DIR=/opt/eventwise/parser
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE NOTICE.md ./
COPY service service
COPY models models
RUN python -m venv /opt/eventwise/venv \
 && /opt/eventwise/venv/bin/pip install --constraint constraints.txt . \
 && /opt/eventwise/venv/bin/python -m eventwise.syntax.download \
 && chmod -R a+rX /opt/eventwise

FROM python:3.11-slim-bookworm
COPY --from=build /opt/eventwise /opt/eventwise
# Inside a container the service must listen on every interface. Publish the port with care.
ENV PATH=/opt/eventwise/venv/bin:$PATH \
    EVENTWISE_CACHE_DIR=/opt/eventwise/parser \
    EVENTWISE_HOST=0.0.0.0 \
    EVENTWISE_PORT=8000 \
    PYTHONDONTWRITEBYTECODE=1 \
    TMPDIR=/dev/shm
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:%s/readyz' % os.environ['EVENTWISE_PORT'])"]
ENTRYPOINT ["eventwise"]
CMD ["serve"]
