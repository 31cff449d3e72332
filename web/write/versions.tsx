// A bot's earlier versions.
import type { ComponentChildren } from "preact";
import { timeText } from "../game/fields";
import { MOST_VERSIONS, type Project, type Version, isCurrent } from "./project";

interface VersionsProps {
  project: Project;
  isBusy: boolean;
  onRestore: (version: Version) => void;
  onCompare: (version: Version) => void;
}

export function Versions({ project, isBusy, onRestore, onCompare }: VersionsProps): ComponentChildren {
  return (
    <div id="versions">
      <p class="faint">
        Each run of changed code makes a version, and the last {MOST_VERSIONS} are kept. Going back to one
        first keeps what you have now.
      </p>
      {[...project.versions].reverse().map((version) => (
        <div key={version.number} class="version" role="group" aria-label={`Version ${version.number}`}>
          <p>
            <b>Version {version.number}</b> <small>{timeText(version.saved)}</small>
            <br />
            {version.note}
          </p>
          {isCurrent(project, version) ? (
            <small>As in the editor</small>
          ) : (
            <span class="row">
              <button type="button" disabled={isBusy} onClick={() => onCompare(version)}>
                Compare
              </button>
              <button type="button" class="restore" onClick={() => onRestore(version)}>
                Go back to it
              </button>
            </span>
          )}
        </div>
      ))}
    </div>
  );
}
