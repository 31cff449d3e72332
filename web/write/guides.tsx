// What lies beside the editor to read.
import type { ComponentChildren } from "preact";
import course from "../../docs/course.md";
import { signed } from "../felt/felt.js";
import { Markdown } from "./markdown";
import type { Project } from "./project";
import type { Lesson } from "./starters";

/** The course's numbered sections. One that has no Lesson cannot be done in a browser. */
export const CHAPTERS = course.split(/^## /m).flatMap((text) => {
  const [, number, title] = /^(\d+)\. (.*)/.exec(text) ?? [];
  return number ? [{ number: Number(number), title, text: `# ${text}` }] : [];
});

export function goalText({ goal_elo: goal, rivals }: Lesson): string {
  return `${signed(goal)} Elo or better, where ${rivals[0]} is 0`;
}

export function LessonGuide({ lesson, isMet }: { lesson: Lesson; isMet: boolean }): ComponentChildren {
  const chapter = CHAPTERS.find(({ number }) => number === lesson.number);
  return (
    <div class="stack">
      <p class={`banner ${isMet ? "good" : ""}`} id="task">
        <b>{isMet ? "You have met this goal." : "Your task."}</b> {lesson.task} Change <code>bot.py</code>{" "}
        until Run gives {goalText(lesson)}. The other files are there to import, and one of them is an answer.
      </p>
      <Markdown text={chapter?.text ?? ""} />
    </div>
  );
}

export function Welcome({ project }: { project: Project }): ComponentChildren {
  const tried = project.versions.findLast(({ note }) => note);
  return (
    <div class="prose">
      {tried && (
        <p class="banner" id="last-result">
          <b>The last result, for version {tried.number}:</b> {tried.note}
        </p>
      )}
      <h2>Press Run</h2>
      <p>
        <b>Run</b> plays your bot against the bundled bots, and rates it. A new bot works as it is. Then
        change <code>choose</code>, and <b>Compare</b> says whether that helped. <b>New or open</b> has the
        lessons of the course.
      </p>
      <p>
        It is an ordinary program: it reads a question on standard input, and prints its answer.{" "}
        <b>Download</b> it, and the same file plays under <code>flip7 run</code> and in a league.
      </p>
      <h3>What it cannot import here</h3>
      <p>
        <b>Python</b> has its standard library and your own files, but no NumPy, PyTorch, <code>flip7</code>{" "}
        package or anything else from pip. Threads, processes and sockets do not work.
      </p>
      <p>
        <b>JavaScript</b> has your own files, and the usual parts of Node’s <code>readline</code>,{" "}
        <code>process</code>, <code>path</code>, <code>events</code>, <code>buffer</code> and, for reading,{" "}
        <code>fs</code>. It has no other module, and nothing from npm.
      </p>
    </div>
  );
}
