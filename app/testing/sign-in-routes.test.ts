import { expect, it } from "vitest";
import { setStudio } from "../../lib/studio/current";
import { ORIGIN, testTeam } from "../../lib/studio/testing/test-team";
import * as join from "../api/auth/join/route";
import * as signIn from "../api/auth/sign-in/email/route";

it.each([
  ["signing in", signIn],
  ["joining", join],
])("%s, which anyone can ask for, parses no large body", async (_, { POST }) => {
  setStudio((await testTeam()).studio);
  const body = JSON.stringify({ padding: "x".repeat(20_000) });

  const response = await POST(new Request(ORIGIN, { method: "POST", body }), { params: {} });

  expect(response.status).toBe(413);
});
