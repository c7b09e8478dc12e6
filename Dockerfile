ARG NODE_IMAGE=node:22-bookworm-slim

FROM ${NODE_IMAGE} AS build
ENV NEXT_TELEMETRY_DISABLED=1
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# The image holds the very package that npm would install, with the lockfile's versions of its dependencies.
RUN npm pack \
    && mkdir /app \
    && tar --extract --file playbook-studio-*.tgz --directory /app --strip-components 1 \
    && cp package-lock.json /app
WORKDIR /app
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM ${NODE_IMAGE}
ENV NODE_ENV=production \
    NEXT_TELEMETRY_DISABLED=1 \
    PLAYBOOK_HOST=0.0.0.0 \
    PORT=3000 \
    PLAYBOOK_DATA_DIR=/data
COPY --from=build /app /app
RUN chmod +x /app/scripts/playbook.js \
    && ln -s /app/scripts/playbook.js /usr/local/bin/playbook \
    && install --directory --owner node --group node --mode 700 /data
# The user "node", by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((answer) => process.exit(answer.ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["playbook"]
CMD ["serve"]
