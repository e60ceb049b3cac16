# Put SECRET_KEY, POSTGRES_PASSWORD and FULDA_URL in a file named .env. docs/hosting.md has the steps.

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

x-fulda: &fulda
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 40s
  environment:
    SECRET_KEY: ${SECRET_KEY:?set it in .env to 50 or more random characters}
    DATABASE_URL: postgres://fulda:${POSTGRES_PASSWORD:?set it in .env to random letters and digits}@postgres/fulda
    REDIS_URL: redis://redis
    FULDA_URL: ${FULDA_URL:-http://localhost:8000}
    FULDA_HOSTS: ${FULDA_HOSTS:-}
    FULDA_PULSE: /tmp/pulse
    # With no value here, each is passed on only if it is set.
    FULDA_DISCORD_API:
    SSL_CERT_FILE:
  volumes:
    - data:/data # the local mailbox, and archives that wait to be imported
    - ${SSL_CERT_FILE:-/dev/null}:${SSL_CERT_FILE:-/run/no-authority}:ro

x-celery: &celery
  <<: *fulda
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  # Beat queues a task for each worker every few seconds. See fulda/liveness.py.
  healthcheck:
    test: [CMD, sh, -c, 'find "$$FULDA_PULSE" -mmin -2 | grep -q .']
    interval: 15s
    start_period: 60s

services:
  migrate:
    <<: *fulda
    command: [python, manage.py, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  # It needs neither Redis nor the clock to take orders, so it waits for neither.
  web:
    <<: *fulda
    # It keeps an idle connection longer than a proxy does, so it never hangs up on a post.
    command: [gunicorn, fulda.wsgi, --bind, "0.0.0.0:8000", --workers, "2", --threads, "4", --keep-alive, "130"]
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      migrate: { condition: service_completed_successfully }
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz?only=database', timeout=10)
      interval: 15s
      start_period: 60s

  # Workers have nothing to tell each other, and looking for the others slows every reconnection.
  worker:
    <<: *celery
    command: [celery, -A, fulda.celery, worker, --queues, celery, --concurrency, "2",
              --without-gossip, --without-heartbeat, --without-mingle]

  # Mail and Discord have a worker of their own, so that neither can hold up a turn.
  notices:
    <<: *celery
    command: [celery, -A, fulda.celery, worker, --queues, notices, --concurrency, "2",
              --without-gossip, --without-heartbeat, --without-mingle]

  beat:
    <<: *celery
    command: [celery, -A, fulda.celery, beat]

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: fulda
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env to random letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # By TCP, since the server that sets up a new volume answers on its socket and then stops.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fulda]
      interval: 5s
      start_period: 60s

  # It holds only a queue, which the next sweep refills, so it keeps nothing on disk.
  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s

  # HTTPS, for a machine with no proxy of its own. COMPOSE_PROFILES=https in .env turns it on.
  proxy:
    <<: *service
    image: caddy:2
    profiles: [https]
    environment:
      FULDA_URL: ${FULDA_URL:-http://localhost:8000}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      web: { condition: service_started }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020/healthz?only=database"]
      interval: 15s
      start_period: 60s

# Without IPv6 here, Docker relays IPv6 visitors from one address, and they share one rate limit.
networks:
  default:
    enable_ipv6: ${FULDA_IPV6:-true}

volumes:
  certificates:
  data:
  postgres:
