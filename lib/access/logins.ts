import { kyselyAdapter } from "@better-auth/kysely-adapter";
import { isAPIError } from "better-auth/api";
import { betterAuth } from "better-auth/minimal";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { CamelCasePlugin } from "kysely";
import { log } from "../log/log";
import { AppError } from "../spec/app-error";
import { findPerson } from "../store/people/users";
import type { Database } from "../store/tables";
import { AUTH_ROOT, OIDC_PROVIDER, pathInApp, SIGN_IN_PAGE, signInAddress } from "./addresses";
import type { Caller } from "./caller";
import { type Cookies, LONGEST_PASSWORD } from "./people";
import type { OidcSettings, SignInSettings } from "./settings";

// All that better-auth does for us: passwords, the identity provider, and the cookie of a signed-in browser.
// Its own routes are not served, so it offers nobody more than what is called here.

const LOGIN_SECONDS = 14 * 24 * 3600;

export type Logins = ReturnType<typeof createLogins>;

export function createLogins(db: Database, secret: string, settings: SignInSettings) {
  const { origin, oidc } = settings;
  const auth = configure(db, secret, settings);
  const cookiesOf = ({ headers }: { headers: Headers }): Cookies => ({ setCookie: headers.getSetCookie() });

  return {
    providerName: oidc?.name,

    async callerOf(cookie: string): Promise<Caller | undefined> {
      const login = await auth.api.getSession({ headers: new Headers({ cookie }) });
      const person = login && (await findPerson(db, "id", login.user.id));
      if (!person || person.status === "deactivated") return undefined;
      const { id, name, email, role } = person;
      return { id, name, email, role, via: "browser", credentialId: login.session.id };
    },

    async withPassword(email: string, password: string): Promise<Cookies> {
      try {
        return cookiesOf(await auth.api.signInEmail({ body: { email, password }, returnHeaders: true }));
      } catch (error) {
        if (!isAPIError(error) || error.statusCode >= 500) throw error;
        throw new AppError(
          "unauthorized",
          "The email or the password is wrong, or the account is deactivated.",
        );
      }
    },

    async signOut({ headers }: Request): Promise<Cookies> {
      return cookiesOf(await auth.api.signOut({ headers, returnHeaders: true }));
    },

    async startOidc(next: string): Promise<Response> {
      const path = pathInApp(next);
      const back = new URL(signInAddress(path), origin);
      const body = { provider: OIDC_PROVIDER, callbackURL: origin + path, errorCallbackURL: back.href };
      const started = await auth.api.signInSocial({ body, returnHeaders: true }).catch((error: unknown) => {
        if (!isAPIError(error)) throw error;
      });
      back.searchParams.set("error", "provider_unavailable");
      const headers = new Headers(started?.headers);
      headers.set("location", started?.response.url ?? back.href);
      return new Response(null, { status: 302, headers });
    },

    finishOidc(request: Request): Promise<Response> {
      const address = `${origin}${AUTH_ROOT}/callback/${OIDC_PROVIDER}${new URL(request.url).search}`;
      return auth.handler(new Request(address, { headers: request.headers }));
    },
  };
}

function configure(db: Database, secret: string, { origin, oidc }: SignInSettings) {
  return betterAuth({
    baseURL: origin,
    basePath: AUTH_ROOT,
    secret,
    // As for SQLite it stores times as text and booleans as numbers, which both databases then share.
    database: kyselyAdapter(db.withPlugin(new CamelCasePlugin()), { type: "sqlite" }),
    user: { modelName: "users" },
    session: { modelName: "logins", expiresIn: LOGIN_SECONDS, disableSessionRefresh: true },
    verification: { modelName: "verifications" },
    account: {
      modelName: "accounts",
      updateAccountOnSignIn: false,
      accountLinking: { trustedProviders: oidc?.trustsEmail ? [OIDC_PROVIDER] : [] },
    },
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: LONGEST_PASSWORD },
    plugins: oidc ? [providerPlugin(oidc)] : [],
    databaseHooks: {
      // Nothing is ever asked of the provider again, so its tokens are not kept.
      account: {
        create: { before: async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } }) },
      },
      session: {
        create: {
          before: async ({ userId }) => (await findPerson(db, "id", userId))?.status !== "deactivated",
        },
      },
    },
    onAPIError: { errorURL: origin + SIGN_IN_PAGE },
    advanced: {
      cookiePrefix: "playbook",
      useSecureCookies: origin.startsWith("https:"),
      ipAddress: { disableIpTracking: true },
      database: { validateSchema: false },
    },
    // Its limit knows only addresses and its own routes. See limit-attempts.ts.
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    logger: {
      level: "error",
      log: (_level, message) => log.warn("Sign-in met a problem", { problem: message }),
    },
  });
}

function providerPlugin({ issuer, clientId, clientSecret }: OidcSettings) {
  return genericOAuth({
    config: [
      {
        providerId: OIDC_PROVIDER,
        discoveryUrl: `${issuer}/.well-known/openid-configuration`,
        clientId,
        clientSecret,
        // What OpenID Connect asks every provider to take.
        authentication: clientSecret ? "basic" : undefined,
        scopes: ["openid", "email", "profile"],
        requireIdTokenVerification: true,
        disableSignUp: true,
        disableProviderLogout: true,
      },
    ],
  });
}
