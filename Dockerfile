FROM python:3.13-slim-trixie AS build
# Newer releases of Node need libatomic.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libatomic1 \
    && pip install --no-cache-dir "uv>=0.13,<0.14"
ENV UV_PROJECT_ENVIRONMENT=/opt/turnlens UV_PYTHON_DOWNLOADS=never UV_LINK_MODE=copy
WORKDIR /src
# The dependencies change less often than the code, so they have a layer of their own.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
# The wheel's build hook fetches Node and builds the web client.
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.13-slim-trixie
# `turnlens backup` needs a pg_dump that is at least as new as the database.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --home-dir /data --shell /usr/sbin/nologin turnlens \
    && install --directory --owner turnlens --group turnlens --mode 700 /data
COPY --from=build /opt/turnlens /opt/turnlens
ENV PATH=/opt/turnlens/bin:$PATH TURNLENS_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=15s --timeout=12s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8765); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["turnlens"]
CMD ["serve", "--host", "0.0.0.0"]
