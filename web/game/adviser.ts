// Advice and reviews, worked out in a worker so that the page answers every tap.
import { useEffect, useState } from "preact/hooks";
import address from "worker:./adviser_worker.ts";
import { engineModule } from "../engine/load";
import type { TASKS } from "./adviser_tasks";

type Task = keyof typeof TASKS;
type Values<T extends Task> = Parameters<(typeof TASKS)[T]> extends [unknown, ...infer Rest] ? Rest : never;
type Answer<T extends Task> = ReturnType<(typeof TASKS)[T]>;

const NOT_LOADED = "Part of this page could not be loaded. Check the connection, and try again.";
const waiting = new Map<number, (reply: { answer: never; error?: string }) => void>();
let asked = 0;
let started: Promise<Worker> | undefined;

async function start(): Promise<Worker> {
  const module = await engineModule();
  const worker = new Worker(new URL(address, import.meta.url));
  worker.onmessage = ({ data }) => waiting.get(data.id)?.(data);
  worker.onerror = () => {
    started = undefined;
    for (const reply of waiting.values()) reply({ answer: undefined as never, error: NOT_LOADED });
  };
  worker.postMessage(module);
  return worker;
}

export async function ask<T extends Task>(task: T, ...values: Values<T>): Promise<Answer<T>> {
  const id = asked++;
  (await (started ??= start())).postMessage({ id, task, values });
  return new Promise((resolve, reject) => {
    waiting.set(id, ({ answer, error }) => {
      waiting.delete(id);
      if (error) reject(new Error(error));
      else resolve(answer);
    });
  });
}

/** The answer for these values, or null until it has come. With no values, nothing is asked. */
export function useAnswer<T extends Task>(task: T, values: Values<T> | null): Answer<T> | null {
  const question = JSON.stringify(values);
  const [last, setLast] = useState<{ question: string; answer: Answer<T> } | null>(null);
  useEffect(() => {
    if (values) void ask(task, ...values).then((answer) => setLast({ question, answer }));
  }, [question]);
  return last?.question === question ? last.answer : null;
}
