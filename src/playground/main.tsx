import { type JSX, render } from "preact";
import { useErrorBoundary, useState } from "preact/hooks";
import { BenchTab, useBenchmark } from "./bench-tab.tsx";
import { guardDoubleClicks } from "./double-clicks.ts";
import { useSearch } from "./hooks/use-search.ts";
import { useSession } from "./hooks/use-session.ts";
import { type Arrival, Intake } from "./intake.tsx";
import { messageOf } from "./model/session.ts";
import { Alert, Button } from "./panels/fields.tsx";
import { PlayTab } from "./play-tab.tsx";

const TABS = ["Playground", "Benchmark"] as const;

function App(): JSX.Element {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Playground");
  const [arrival, setArrival] = useState<Arrival>();
  function showBoard(): void {
    setTab("Playground");
    scrollTo(0, 0);
  }
  const [session, act] = useSession(showBoard);
  const progress = useSearch(session, act);
  const benchmark = useBenchmark();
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
            <Button key={name} aria-current={name === tab && "page"} onClick={() => setTab(name)}>
              {name}
            </Button>
          ))}
        </nav>
      </header>
      <main>
        {tab === "Playground" ? (
          <PlayTab session={session} act={act} progress={progress} onArrival={setArrival} />
        ) : (
          <BenchTab {...benchmark} isSearching={progress !== undefined} />
        )}
        <Intake session={session} act={act} arrival={arrival} onArrival={setArrival} onTaken={showBoard} />
      </main>
      <footer class="note">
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

/** A browser that cannot run the library is told why, rather than shown an empty page. */
function Guarded(): JSX.Element {
  const [error] = useErrorBoundary();
  return error ? <Alert text={`The playground cannot go on. ${messageOf(error)}`} /> : <App />;
}

guardDoubleClicks();
render(<Guarded />, document.body);
