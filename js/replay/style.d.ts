/** The text of the bundle's style sheet, which js/build.js writes into it. */
declare const VIEWER_STYLE: string;
