import { recallTab } from "../work/drafts.ts";
import { BLANK, type Work } from "../work/work.ts";
import { Opener } from "./open.ts";
import { OutputPanel } from "./output.ts";
import { connectPanels } from "./panels.ts";
import { Session } from "./session.ts";
import { connectSettings } from "./settings.ts";
import { connectSharing } from "./share.ts";
import { SourcePane } from "./source.ts";
import { StepsPanel } from "./steps/panel.ts";
import { TestsPanel } from "./tests.ts";

/** Writes numbers in binary, by way of unary. */
const FIRST_VISIT: Work = { ...BLANK, program: "\\d+\n*1\n+`(1+)\\1\n${1}0\n01\n1", input: "5 12 42" };

const recalled = recallTab() ?? { work: FIRST_VISIT };
const session = new Session(recalled);
const source = new SourcePane(session);
connectPanels(session, {
  output: new OutputPanel(session),
  steps: new StepsPanel(session, (line) => source.markStep(line)),
  tests: new TestsPanel(session),
});
connectSettings(session);
connectSharing(session);
const opener = new Opener(session);
session.open(recalled);
await opener.openFragment();
