import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import { BenchTab } from "./bench/bench-tab.tsx";
import { useSession } from "./hooks/use-session.ts";
import { PlayTab } from "./play-tab.tsx";

const TABS = ["Playground", "Benchmark"] as const;

function App(): JSX.Element {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Playground");
  const [session, act] = useSession();
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width={30} height={30} />
          flipsolve
        </h1>
        <p>The fewest presses for any Lights Out puzzle</p>
        <nav aria-label="Pages">
          {TABS.map((name) => (
            <button
              type="button"
              key={name}
              aria-current={name === tab && "page"}
              onClick={() => setTab(name)}
            >
              {name}
            </button>
          ))}
        </nav>
      </header>
      <main>{tab === "Playground" ? <PlayTab session={session} act={act} /> : <BenchTab />}</main>
      <footer>
        <p class="keys">
          <kbd>←↑↓→</kbd> move <kbd>Enter</kbd> press <kbd>S</kbd> solve <kbd>H</kbd> hint <kbd>N</kbd> step{" "}
          <kbd>Z</kbd> undo <kbd>Y</kbd> redo <kbd>R</kbd> restart
        </p>
        <p>
          Everything runs in this browser. <a href="NOTICES.txt">Licences</a>
        </p>
      </footer>
    </>
  );
}

render(<App />, document.body);
