import type { Page } from "@playwright/test";

/**
 * Watches React through the hook that it offers its developer tools, in production too. Call it before the page opens.
 * It gives a function that tells, by their `attribute`, which of the elements
 * that match `selector` had a component run since it was last asked.
 */
export async function watchRenders(
  page: Page,
  selector: string,
  attribute: string,
): Promise<() => Promise<string[]>> {
  await page.addInitScript(
    ({ selector, attribute }) => {
      const PERFORMED_WORK = 1;
      const renderedCards = new Set();

      function visit(fiber, cardAbove?: string) {
        const element = fiber.child?.stateNode;
        const isCard = element instanceof HTMLElement && element.matches(selector);
        const card = isCard ? element.getAttribute(attribute) : cardAbove;
        if (card && fiber.flags & PERFORMED_WORK) renderedCards.add(card);
        // React has not looked below a fiber whose children are still the same objects.
        if (fiber.child === fiber.alternate?.child) return;
        for (let child = fiber.child; child; child = child.sibling) visit(child, card);
      }

      const hook = {
        supportsFiber: true,
        inject: () => 1,
        onCommitFiberRoot: (_id, root) => visit(root.current),
      };
      Object.assign(window, { renderedCards, __REACT_DEVTOOLS_GLOBAL_HOOK__: hook });
    },
    { selector, attribute },
  );
  return () =>
    page.evaluate(() => {
      const { renderedCards } = window as unknown as { renderedCards: Set<string> };
      const ids = [...renderedCards].sort();
      renderedCards.clear();
      return ids;
    });
}

export const watchCardRenders = (page: Page) => watchRenders(page, ".react-flow__node", "data-id");
