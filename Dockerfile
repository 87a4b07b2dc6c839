# docs/running/container.md says how to use this.
# Debian 13's pg_dump is 17, and must be no older than the server in compose.postgresql.yaml.
ARG BASE=docker.io/library/python:3.14-slim-trixie
FROM $BASE

RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        postgresql-client tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --user-group --home-dir /data --no-create-home trash \
    && install -d -o trash -g trash -m 700 /data

ARG PIP_NO_CACHE_DIR=1
ARG PIP_ROOT_USER_ACTION=ignore
ARG PIP_CONSTRAINT=/src/constraints.txt
ARG PIP_BUILD_CONSTRAINT=/src/constraints.txt

# The dependencies come first, so that a change to the site does not fetch them again.
# Where Autobahn has no wheel, its variable makes it build as plain Python.
COPY pyproject.toml constraints.txt /src/
RUN python -c "import tomllib; p = tomllib.load(open('/src/pyproject.toml', 'rb'))['project']; \
print(*p['dependencies'], *p['optional-dependencies']['cluster'], sep='\n')" >/src/needed.txt \
    && AUTOBAHN_USE_NVX=0 python -m pip install --requirement /src/needed.txt

# A clone on Windows may have given the script other line endings.
COPY . /src/
RUN python -m pip install --no-deps /src \
    && tr -d '\r' </src/scripts/entrypoint >/usr/local/bin/entrypoint \
    && chmod 755 /usr/local/bin/entrypoint \
    && rm -rf /src

ENV TRASH_DATA_DIR=/data PYTHONUNBUFFERED=1
# By number, so that a host can see that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 8000

# Not urllib, which would go through any proxy in the environment. An upgrade may take minutes.
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m CMD ["python", "-I", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); r = c.getresponse(); print(r.read().decode()); raise SystemExit(r.status != 200)"]

ENTRYPOINT ["/usr/local/bin/entrypoint"]
CMD ["serve", "--host", "0.0.0.0"]
