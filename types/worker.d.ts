/** The service worker's view writes this above the script. */
declare const SITE: {
  cache: string;
  page: string;
  files: string[];
  icon: string;
  alerts: string;
  subscribe: string;
};
