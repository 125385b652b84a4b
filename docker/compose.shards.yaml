# Three shards behind HAProxy. From the project's top folder:
#   docker compose -f docker/compose.shards.yaml up --build --detach
# It has compose.yaml's name, so that the games of a single server become those of shard 0.
name: treasure-maze

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [shards]

x-shard: &shard
  <<: *confined
  image: treasure-maze
  pull_policy: never

x-settings: &settings
  # Any option can be set here. Limits are for each shard.
  TREASURE_MAZE_MAX_MEMORY: 1G
  TREASURE_MAZE_TRUSTED_PROXY: 172.29.84.0/24

services:
  proxy:
    <<: *confined
    image: haproxy:3.2-alpine
    ports:
      # This machine only. PUBLISH=8080 lets other machines in.
      - ${PUBLISH:-127.0.0.1:8080}:8080
    environment:
      PUBLISH: ${PUBLISH:-127.0.0.1:8080}
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro

  shard-0:
    <<: *shard
    build:
      context: ..
      dockerfile: docker/Dockerfile
    pull_policy: build
    environment: { <<: *settings, TREASURE_MAZE_SHARD: 0 }
    volumes: ["games:/data"]

  shard-1:
    <<: *shard
    environment: { <<: *settings, TREASURE_MAZE_SHARD: 1 }
    volumes: ["games-1:/data"]

  shard-2:
    <<: *shard
    environment: { <<: *settings, TREASURE_MAZE_SHARD: 2 }
    volumes: ["games-2:/data"]

networks:
  shards:
    ipam:
      config:
        - subnet: 172.29.84.0/24

volumes:
  games:
  games-1:
  games-2:
