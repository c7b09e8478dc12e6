import { Tooltip } from "radix-ui";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Markdown } from "./markdown";

const htmlOf = (text) =>
  renderToStaticMarkup(
    <Tooltip.Provider>
      <Markdown text={text} />
    </Tooltip.Provider>,
  );

it.each([
  "<script>alert(1)</script>",
  "Some <b onclick=alert(1)>words</b>",
  "```html\n<script>alert(1)</script>\n```",
])("shows the raw HTML in %j as text", (text) => {
  expect(htmlOf(text)).toContain("&lt;");
  expect(htmlOf(text)).not.toMatch(/<(script|b)\b/);
});

it.each(["javascript:alert(1)", "JaVa&#x53;cript:alert(1)", "data:text/html,hi", "vbscript:x"])(
  "makes no link to %s",
  (address) => {
    expect(htmlOf(`[link](${address}) ![image](${address}) [named]\n\n[named]: ${address}`)).not.toContain(
      "href",
    );
  },
);

it("shows a remote image as a link, which loads nothing until it is clicked", () => {
  const html = htmlOf("![Chart](https://example.com/chart.png)");

  expect(html).not.toMatch(/<(img|link)\b/);
  expect(html).toContain('href="https://example.com/chart.png"');
  expect(html).toContain('rel="noopener noreferrer"');
});
