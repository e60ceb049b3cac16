# Put SECRET_KEY and POSTGRES_PASSWORD in a file named .env. docs/hosting.md has the steps.

x-fulda: &fulda
  build: .
  restart: unless-stopped
  environment:
    SECRET_KEY: ${SECRET_KEY:?set it in .env to 50 or more random characters}
    DATABASE_URL: postgres://fulda:${POSTGRES_PASSWORD:?set it in .env to random letters and digits}@postgres/fulda
    REDIS_URL: redis://redis
    FULDA_URL: ${FULDA_URL:-http://localhost:8000}

services:
  web:
    <<: *fulda
    command:
      - sh
      - -c
      - python manage.py migrate && exec gunicorn fulda.wsgi --bind 0.0.0.0:8000 --workers 2 --threads 4
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *fulda
    command: [celery, -A, fulda.celery, worker, --queues, celery, --concurrency, "2"]
    depends_on: &after-migrations
      web: { condition: service_healthy } # which means that the migrations have run
      redis: { condition: service_healthy }

  # Mail and Discord have a worker of their own, so that neither can hold up a turn.
  notices:
    <<: *fulda
    command: [celery, -A, fulda.celery, worker, --queues, notices, --concurrency, "2"]
    depends_on: *after-migrations

  beat:
    <<: *fulda
    command: [celery, -A, fulda.celery, beat]
    depends_on:
      worker: { condition: service_started }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: fulda
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env to random letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fulda]
      interval: 5s

  # It holds only a queue, which the next sweep refills, so it keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  postgres:
