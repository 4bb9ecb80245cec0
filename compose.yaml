# docs/hosting.md explains this file. It needs POSTGRES_PASSWORD in a .env file beside it.
# That file can also hold the settings for Discord, webhooks, the beacon and the log level. REGNAL_PORT changes the port.
# To take a backup: docker compose exec api regnal backup -o /data/regnal.zip
# To fetch it: docker compose cp api:/data/regnal.zip .
name: regnal

x-regnal: &regnal
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  # Long enough for the turn in hand to finish.
  stop_grace_period: 40s
  environment:
    REGNAL_DATABASE_URL: postgresql://regnal@postgres:5432/regnal
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    REGNAL_REDIS_URL: redis://redis:6379/0
    REGNAL_PUBLIC_URL: ${REGNAL_PUBLIC_URL:-http://localhost:${REGNAL_PORT:-8000}}
    REGNAL_WEBHOOK_ORIGINS: ${REGNAL_WEBHOOK_ORIGINS:-}
    REGNAL_BEACON_URL: ${REGNAL_BEACON_URL:-}
    REGNAL_DISCORD_APP_ID: ${REGNAL_DISCORD_APP_ID:-}
    REGNAL_DISCORD_PUBLIC_KEY: ${REGNAL_DISCORD_PUBLIC_KEY:-}
    REGNAL_DISCORD_BOT_TOKEN: ${REGNAL_DISCORD_BOT_TOKEN:-}
    REGNAL_DISCORD_CLIENT_SECRET: ${REGNAL_DISCORD_CLIENT_SECRET:-}
    REGNAL_DISCORD_API: ${REGNAL_DISCORD_API:-}
    REGNAL_LOG_LEVEL: ${REGNAL_LOG_LEVEL:-}
    # The port is published on loopback alone, and a proxy there arrives from Docker's own network.
    REGNAL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  volumes:
    - dice-key:/data
    - draw-marks:/draws
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-checked: &checked
  interval: 10s
  timeout: 5s
  retries: 5
  start_period: 30s

services:
  api:
    <<: *regnal
    command: [regnal, serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      - 127.0.0.1:${REGNAL_PORT:-8000}:8000
    healthcheck:
      <<: *checked
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]

  worker:
    <<: *regnal
    command: [regnal, worker, --host, 0.0.0.0, --metrics-port, "9100"]
    deploy:
      replicas: 2
    healthcheck:
      <<: *checked
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9100/metrics')"]

  postgres:
    image: postgres:15
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: regnal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      <<: *checked
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, regnal]

  # It carries only wake-ups, so it keeps nothing.
  redis:
    image: redis:7
    user: redis
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      <<: *checked
      test: [CMD, redis-cli, -h, 127.0.0.1, -p, "6379", ping]

volumes:
  dice-key:
  # Never copy this one back with the others: it is how Regnal notices an older database.
  draw-marks:
  database:
