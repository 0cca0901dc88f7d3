# Concede on Postgres. See docs/hosting.md.
services:
  concede:
    build: .
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      CONCEDE_DATABASE_URL: postgresql://concede@postgres/concede
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
      CONCEDE_WORKERS: ${CONCEDE_WORKERS:-2}
      CONCEDE_PUBLIC_URL: ${CONCEDE_PUBLIC_URL:-}
      CONCEDE_PASSPHRASE: ${CONCEDE_PASSPHRASE:-}
      # The port is open to this machine alone, and its proxy arrives from Docker's own network.
      CONCEDE_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
    volumes:
      - backups:/data

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: concede
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=concede"]
      interval: 5s
      retries: 12

volumes:
  backups:
  postgres:
