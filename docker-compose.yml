# Copy .env.example to .env and fill it in. docs/deploying.md has the rest.
name: turnlens

services:
  turnlens:
    build: .
    restart: unless-stopped
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      TURNLENS_DATABASE_URL: postgres://turnlens@postgres/turnlens
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
      TURNLENS_ACCESS_TOKENS: ${TURNLENS_ACCESS_TOKENS:?Set it in .env}
      TURNLENS_MAX_TOTAL: ${TURNLENS_MAX_TOTAL:-}
      TURNLENS_MAX_SESSION: ${TURNLENS_MAX_SESSION:-}
      TURNLENS_MAX_AGE: ${TURNLENS_MAX_AGE:-}
    ports:
      - ${TURNLENS_PUBLISH:-127.0.0.1:8765}:8765
    volumes:
      - data:/data
    tmpfs:
      - /tmp

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: turnlens
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the temporary server that sets a new database up answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, turnlens]
      interval: 5s
      timeout: 5s
      start_period: 60s

volumes:
  data:
  postgres:
