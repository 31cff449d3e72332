// Does the engine's slow work for adviser.ts. The first message is the engine's module.
import { Engine } from "../engine/engine";
import { TASKS } from "./adviser_tasks";

let started: Promise<Engine> | undefined;

onmessage = async ({ data }) => {
  if (!started) return void (started = Engine.start(data));
  const { id, task, values } = data as { id: number; task: keyof typeof TASKS; values: unknown[] };
  try {
    postMessage({ id, answer: Reflect.apply(TASKS[task], null, [await started, ...values]) });
  } catch (error) {
    postMessage({ id, error: String(error) });
  }
};
