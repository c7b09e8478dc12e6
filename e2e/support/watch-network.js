// Preloaded with `--import`. It blocks each connection, datagram and name lookup of the process, except those
// to the addresses in NETWORK_ALLOWED (a pattern for "host:port"), and appends it to the file NETWORK_RECORD.

import dgram from "node:dgram";
import dns from "node:dns";
import { appendFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import net from "node:net";

const allowed = new RegExp(`^(${process.env.NETWORK_ALLOWED})$`);

function blocked(attempt) {
  appendFileSync(process.env.NETWORK_RECORD, `${attempt}\n`);
  return new Error(`Blocked by the test: ${attempt}`);
}

// HTTP, TLS, fetch and the database's clients all end up here.
const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...given) {
  const [first, second] = given.flat();
  const {
    host = "localhost",
    port,
    path,
  } = typeof first === "object" ? first : { port: first, host: second };
  const address = path || `${host}:${port}`;
  if (allowed.test(address)) return connect.apply(this, given);
  process.nextTick((error) => this.destroy(error), blocked(`connect ${address}`));
  this.connecting = true;
  return this;
};

for (const owner of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
  for (const name of Object.getOwnPropertyNames(owner).filter((key) =>
    /^(lookup|resolve|reverse)/.test(key),
  )) {
    const original = owner[name];
    owner[name] = function (host, ...rest) {
      // Listening looks its own address up, which asks nobody.
      if (name === "lookup" && net.isIP(host)) return original.call(this, host, ...rest);
      throw blocked(`${name} ${host}`);
    };
  }
}

for (const name of ["send", "connect"]) {
  dgram.Socket.prototype[name] = () => {
    throw blocked("datagram");
  };
}

syncBuiltinESMExports();
