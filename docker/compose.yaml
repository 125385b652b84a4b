# From the project's top folder: docker compose -f docker/compose.yaml up --build --detach
name: treasure-maze

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: treasure-maze
    pull_policy: build
    ports:
      # This machine only. PUBLISH=8080 lets other machines in.
      - ${PUBLISH:-127.0.0.1:8080}:8080
    environment:
      # Any option can be set here.
      TREASURE_MAZE_MAX_MEMORY: 1G
      # While it serves this machine only, no other website's name may lead to it.
      TREASURE_MAZE_ALLOWED_HOST: localhost${PUBLISH:+,*}
    volumes:
      - games:/data
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  games:
