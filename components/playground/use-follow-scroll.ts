import { useCallback, useLayoutEffect, useRef, useState } from "react";
import { showFocusedReply } from "./rehearsal/reply-focus";

const NEAR_END_PX = 24;

/** Keeps a scroller at its end as its content grows, until the person scrolls up or opens a fold. */
export function useFollowScroll() {
  const scrollerRef = useRef<HTMLElement>(null);
  const isFollowing = useRef(true);
  const [isAway, setAway] = useState(false);

  const follow = useCallback(() => {
    isFollowing.current = true;
    scrollerRef.current?.scrollTo({ top: scrollerRef.current.scrollHeight });
    setAway(false);
  }, []);

  const hold = useCallback(() => {
    isFollowing.current = false;
  }, []);

  useLayoutEffect(() => {
    const scroller = scrollerRef.current;
    if (!scroller) return;
    let lastTop = 0;

    const measure = () => {
      const { scrollTop, scrollHeight, clientHeight } = scroller;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) isFollowing.current = true;
      else if (scrollTop < lastTop) isFollowing.current = false;
      lastTop = scrollTop;
      setAway(!isFollowing.current);
    };

    const resizes = new ResizeObserver(() => {
      if (isFollowing.current) follow();
      showFocusedReply(scroller);
      measure();
    });
    for (const element of [scroller, ...scroller.children]) resizes.observe(element);

    const holdForFold = ({ target }: MouseEvent) => {
      if (target instanceof Element && target.closest("summary, [aria-expanded]"))
        isFollowing.current = false;
    };

    scroller.addEventListener("scroll", measure);
    scroller.addEventListener("click", holdForFold);
    return () => {
      resizes.disconnect();
      scroller.removeEventListener("scroll", measure);
      scroller.removeEventListener("click", holdForFold);
    };
  }, [follow]);

  return { scrollerRef, isAway, follow, hold };
}
