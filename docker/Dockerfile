# From the project's top folder: docker build -t treasure-maze -f docker/Dockerfile .

FROM debian:trixie-slim AS build
RUN apt-get -qq update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    gcc libc6-dev make cmake pkg-config libmicrohttpd-dev libjansson-dev uuid-dev \
    libsqlite3-dev uthash-dev nettle-dev libunistring-dev libpng-dev libcsv-dev libqrencode-dev
COPY . /src
RUN cmake -S /src -B /build \
 && cmake --build /build --parallel "$(nproc)" \
 && strip /build/treasure-maze \
 && sh /src/docker/gather.sh /build/treasure-maze /image \
 && mkdir -p /volume/data

FROM scratch
COPY --from=build /image /
# A new named volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /volume /
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV PATH=/usr/bin \
    TREASURE_MAZE_HOST=0.0.0.0 \
    TREASURE_MAZE_DATA=/data/treasure-maze.db
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s CMD ["treasure-maze", "--healthcheck"]
ENTRYPOINT ["treasure-maze"]
