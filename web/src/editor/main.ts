import { recallTab } from "../work/drafts.ts";
import { connectExamples } from "./examples.ts";
import { GolfPanel } from "./golf/panel.ts";
import { connectIntro, FIRST_VISIT } from "./intro.ts";
import { connectLinks, openFragment } from "./links.ts";
import { OpenDialog } from "./open.ts";
import { Opener } from "./opener.ts";
import { OutputPanel } from "./output.ts";
import { connectPanels } from "./panels.ts";
import { Session } from "./session.ts";
import { Settings } from "./settings.ts";
import { connectSharing } from "./share.ts";
import { SourcePane } from "./source.ts";
import { StepsPanel } from "./steps/panel.ts";
import { TestsPanel } from "./tests/panel.ts";
import { UnsavedWork } from "./unsaved.ts";

const recalled = recallTab() ?? { work: FIRST_VISIT };
const session = new Session(recalled);
const settings = new Settings(session);
const source = new SourcePane(session, (analysis) => settings.followScript(analysis));
connectPanels(session, {
  output: new OutputPanel(session),
  steps: new StepsPanel(session, (line) => source.markStep(line)),
  tests: new TestsPanel(session),
  golf: new GolfPanel(session, source.program),
});
const unsaved = new UnsavedWork(session);
const opener = new Opener(session, unsaved);
new OpenDialog(session, opener);
connectExamples(session, opener);
connectLinks(opener);
connectSharing(session, () => unsaved.saveAsFile());
connectIntro(session);
session.open(recalled);
// After a reload the tab has the link's work already, with the step that was reached in it.
if (recalled.link !== location.hash) await openFragment(opener);
