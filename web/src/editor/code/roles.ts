// The gutter that gives each line's number and role.

import { RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { gutter, GutterMarker } from "@codemirror/view";

import { element } from "../../page/dom.ts";
import type { LineRole } from "../../generated/editor.ts";

class RoleMarker extends GutterMarker {
  constructor(
    private readonly line: number,
    private readonly role: string,
    private readonly stage: string,
  ) {
    super();
  }

  override eq(other: RoleMarker): boolean {
    return this.line === other.line && this.role === other.role && this.stage === other.stage;
  }

  override toDOM(): Node {
    return element(
      "span",
      { class: "line-label" },
      element("span", { class: "line-number" }, String(this.line)),
      element("span", { class: "line-stage" }, this.stage),
      element("span", { class: "line-role" }, this.role),
    );
  }
}

export const setRoles = StateEffect.define<RangeSet<GutterMarker>>();

/** `roles` are those of the whole source, in which `text` starts at `firstLine`. */
export function roleMarkers(text: Text, roles: LineRole[], firstLine: number): RangeSet<GutterMarker> {
  const own = roles.slice(firstLine - 1, firstLine - 1 + text.lines);
  return RangeSet.of(
    own.map(({ role, stage, stageType }, index) => {
      const line = firstLine + index;
      const startsStage = stage !== null && roles[line - 2]?.stage !== stage;
      const marker = new RoleMarker(line, role, startsStage ? `#${stage} ${stageType ?? ""}` : "");
      return marker.range(text.line(index + 1).from);
    }),
  );
}

const markers = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty as RangeSet<GutterMarker>,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(setRoles))?.value ?? old.map(changes),
});

export const roleGutter = [markers, gutter({ class: "cm-roles", markers: (view) => view.state.field(markers) })];
