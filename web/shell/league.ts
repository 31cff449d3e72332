// A league serves the site under each entrant's private link, as u/TOKEN/web/, and to everybody as web/.

const PRIVATE_PART = /\/u\/[^/]+(?=\/web\/[^/]*$)/;

export function isInLeague(): boolean {
  return PRIVATE_PART.test(location.pathname);
}

/** This page's address, fit to send to others. */
export function publicAddress(): string {
  return location.origin + location.pathname.replace(PRIVATE_PART, "");
}

export interface Handout {
  settings: {
    rules: string;
    target: number;
    seats: number;
    deck: Record<string, number>;
    move_ms: number;
    bots: string[];
  };
}

export async function fetchHandout(): Promise<Handout> {
  const response = await fetch("../handout.json");
  if (!response.ok) throw new Error(`the league answered ${response.status}`);
  return response.json();
}
