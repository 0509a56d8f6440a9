# Untested. From the checkout, after making the package: docker build -f packaging/Dockerfile build/release
FROM debian:12-slim
COPY descry_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/descry_*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* && install -d -o descry /var/lib/descry
USER descry
VOLUME /var/lib/descry
EXPOSE 8080
# Listening beyond the loopback address needs sign-in in the configuration, or --allow-anonymous.
ENTRYPOINT ["descry", "serve", "--config", "/etc/descry/descry.toml", "--listen", "0.0.0.0:8080"]
