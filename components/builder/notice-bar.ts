/** Makes a callout a bar across the page. */
export const NOTICE_BAR = "shrink-0 rounded-none border-x-0 border-t-0";
