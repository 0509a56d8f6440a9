# it's a stage
FROM debian:12 AS build-stage
ARG VERSION=1
RUN echo "v$VERSION" a#b && cat <<END
it's here
END
