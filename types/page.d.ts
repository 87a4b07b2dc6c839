// What the pages' scripts use of htmx and Idiomorph, and what they send each other.

interface HtmxRequest {
  elt: Element;
  verb: string;
  headers: Record<string, string>;
  parameters: Record<string, string | undefined>;
  triggeringEvent?: Event;
}

interface HtmxResponse {
  elt: Element;
  xhr: XMLHttpRequest;
  requestConfig: HtmxRequest;
  successful?: boolean;
  shouldSwap?: boolean;
}

declare const htmx: {
  config: { timeout: number };
  process(element: Element): void;
  swap(target: Element, html: string, how: { swapStyle: string }): void;
  defineExtension(
    name: string,
    extension: {
      isInlineSwap(style: string): boolean;
      handleSwap(style: string, target: Element, fragment: ParentNode): Node[] | false;
    },
  ): void;
};

interface MorphCallbacks {
  beforeAttributeUpdated(name: string, node: Element): boolean;
  beforeNodeMorphed(node: Node): boolean;
}

declare const Idiomorph: {
  defaults: { callbacks: MorphCallbacks };
  morph(
    old: Element,
    content: string | Element | HTMLCollection,
    options?: { morphStyle?: string; callbacks?: Partial<MorphCallbacks> },
  ): Node[];
};

/** What a script exports if a table names it in `data-tap-helper`. */
interface TapHelper {
  /** Hears of every tap on a card. True if it has been dealt with, and must not become a move. */
  takeTap(card: HTMLButtonElement): boolean;
  /** More fields for the next move. */
  firstTap(): { first_tap?: string };
  /** Called after every update. */
  followTable(): void;
}

/** Where a club's member should be. */
interface Following {
  person: string;
  login: string;
  table: string;
  podium: string;
  isPupil: boolean;
  isOverDays: boolean;
  isPaused: boolean;
}

interface DocumentEventMap {
  "htmx:configRequest": CustomEvent<HtmxRequest>;
  "htmx:beforeSend": CustomEvent<HtmxResponse>;
  "htmx:beforeSwap": CustomEvent<HtmxResponse>;
  "htmx:afterRequest": CustomEvent<HtmxResponse>;
  "htmx:responseError": CustomEvent<HtmxResponse>;
  "htmx:sendError": CustomEvent<HtmxResponse>;
  "htmx:timeout": CustomEvent<HtmxResponse>;
  "club:board": CustomEvent<string>;
  "club:follow": CustomEvent<Following>;
  "club:online": CustomEvent<boolean>;
}

interface Navigator {
  /** Only Apple's browsers have it. */
  standalone?: boolean;
}
