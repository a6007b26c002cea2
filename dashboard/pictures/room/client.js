// The teacher's line to the room's routes. The key stays in the browser's storage, and travels only in a header.
import { read, write } from "../lesson_player/storage.js";

/** @typedef {{totals: number[], rows: {label: string, counts: number[], isRight: boolean}[]}} Split Counts by round. */

/**
 * @typedef {object} Poll
 * @property {string} ballot Names the round.
 * @property {"open" | "closed" | "split" | "revealed"} stage
 * @property {number} round
 * @property {"nothing" | "choice" | "opinion" | "number" | "witness"} ask
 * @property {string} title
 * @property {string[]} classes
 * @property {Split | null} split
 */

/**
 * @typedef {object} RoomState
 * @property {Poll | null} poll
 * @property {number} count Those who have answered in this round.
 * @property {number | null} number The poll's place among all of the room's.
 * @property {{lesson: string, step: number} | null} place The lesson's step, which every tab shows.
 * @property {boolean} isRevealed Whether that step is.
 * @property {{number: number, title: string, count: number}[]} asked
 * @property {string} fault Why the room is in memory alone, or nothing.
 * @property {boolean} isOwn Whether the question is the teacher's own, and not the lesson's.
 * @property {string[][]} frames Each list of classes that students have answered about.
 */

/** @typedef {{obstacle: "" | "localhost" | "offline", links: {address: string, qr: string}[]}} Invitation */

/** This module is served from component/NAME/room/ under the dashboard's root, whatever its prefix. */
export const ROUTES = new URL("../../../room/", import.meta.url).href;

const STORED = `belief-lab room ${ROUTES}`;
const PATIENCE_MS = 60_000;
const POLL_PATIENCE_MS = 8000; // a press waits behind a poll, and must not act long after

export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The code of the room that this browser steers, or nothing. @returns {string} */
export const roomCode = () => read(STORED)?.code ?? "";

export const forgetRoom = () => write(STORED, null);

/** @param {string} path @param {object} body */
async function post(path, body) {
  const response = await fetch(ROUTES + path, {
    method: "POST",
    headers: { "content-type": "application/json", "x-room-key": read(STORED)?.key ?? "" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(/\/(state|invitation)$/.test(path) ? POLL_PATIENCE_MS : PATIENCE_MS),
  });
  if (!response.ok) throw new Refusal((await response.json()).refusal, response.status);
  return response;
}

export async function openRoom() {
  write(STORED, await (await post("open", {})).json());
}

/** @param {string} action @param {object} body */
export const request = (action, body = {}) => post(`${roomCode()}/teacher/${action}`, body);

/** @param {string} action @param {object} body */
export const requestJson = async (action, body = {}) => (await request(action, body)).json();
